"""`serve` as a program: `python driver.py FOLDER`.

It reads the entry and the pin from `served.json`, refuses while `revoked` exists, and records in `withheld.log`.
"""

import gc
import json
import sys
from pathlib import Path

from reconciler.model.errors import ReconcilerError
from reconciler.model.server import Server, ServerPin


class FolderWatch:
    def __init__(self, folder):
        self.revoked, self.log = folder / "revoked", folder / "withheld.log"

    def refusal(self):
        return "it was revoked" if self.revoked.exists() else None

    def record(self, withheld):
        with self.log.open("a") as log:
            log.write(json.dumps(withheld) + "\n")


def prepare(folder, entry, instructions, tools):
    """The command that serves `entry`, pinned to these instructions and definitions."""
    pin = {"launch": "", "instructions": instructions, "tools": {tool["name"]: tool for tool in tools}}
    (folder / "served.json").write_text(json.dumps({"entry": entry, "pin": pin}))
    (folder / "withheld.log").touch()
    return [sys.executable, __file__, str(folder)]


def main(folder):
    from reconciler.servers.proxy import serve

    gc.freeze()  # or collecting the SDK's models adds half a second to each exit
    served = json.loads((folder / "served.json").read_text())
    try:
        serve(Server.from_data("probe", served["entry"]), ServerPin(**served["pin"]), FolderWatch(folder))
    except ReconcilerError as error:
        sys.exit(f"{type(error).__name__} {error.code}: {error}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
