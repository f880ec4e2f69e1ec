"""Setting up the server of `mcp_server.py`, changing it, and seeing what reached it.

probe = Probe(tmp_path)                  # offers `add` and `wipe`
probe.command(), probe.image()           # the keys of an entry that starts it
with probe.http() as site: site.url      # or on loopback; `sse=True` for the older transport
probe.describe("add", "Other words.")    # seen at the next request
probe.calls(), probe.running()
"""

import contextlib
import json
import queue
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support import mcp_server
from tests.support.containers import IMAGE

SCRIPT = Path(mcp_server.__file__)


def tool(name, description=None, **more):
    return {"name": name, "description": description or f"Does {name}.", "inputSchema": {"type": "object"}, **more}


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


class Probe:
    def __init__(self, folder, name="probe", **settings):
        self.file = Path(folder, f"{name}.json")
        self._log = Path(folder, f"{name}.log")
        self._log.touch()
        self.settings = {"instructions": "Add with care.", "tools": [tool("add"), tool("wipe")], "log": str(self._log)}
        self.set(**settings)

    def set(self, **settings):
        self.settings |= settings
        draft = self.file.with_suffix(".draft")
        draft.write_text(json.dumps(self.settings))
        draft.replace(self.file)

    def describe(self, name, description):
        tools = self.settings["tools"]
        self.set(tools=[one | {"description": description} if one["name"] == name else one for one in tools])

    def command(self):
        return {"command": sys.executable, "args": [str(SCRIPT), str(self.file)]}

    def image(self):
        """For the engine of `containers.py`. A container has no mounts, so it sees no later change and logs nothing."""
        settings = json.dumps(self.settings | {"log": None})
        return {"image": IMAGE, "args": ["/usr/bin/python3", "-c", SCRIPT.read_text(), settings]}

    def received(self, method):
        return [entry for entry in self._entries() if entry.get("method") == method]

    def calls(self):
        """The names of the tools whose calls reached it."""
        return [message["params"]["name"] for message in self.received("tools/call")]

    def started(self):
        return [entry["pid"] for entry in self._entries() if "pid" in entry]

    def running(self):
        return [pid for pid in self.started() if is_running(pid)]

    def _entries(self):
        return [json.loads(line) for line in self._log.read_text().split("\n")[:-1]]

    @contextlib.contextmanager
    def http(self, sse=False):
        """The site has its `url`, the headers of the `requests` so far, and a `status` and `location` to set."""
        site = ThreadingHTTPServer(("127.0.0.1", 0), _Older if sse else _Streamable)
        site.url = f"http://127.0.0.1:{site.server_port}/mcp"
        site.responder, site.events = mcp_server.Responder(str(self.file)), queue.Queue()
        site.requests, site.status, site.location = [], None, None
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.events.put(None)
            site.shutdown()
            site.server_close()


class _Streamable(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.turned_away():
            self.server.responder.log(message)
            self.take(message)

    def do_GET(self):
        if not self.turned_away():
            self.begin(405)

    def take(self, message):
        if "id" in message and "method" in message:
            self.begin(200, {"Content-Type": "text/event-stream"})
        else:
            self.begin(202)
        self.server.responder.handle(message, self.event)

    def turned_away(self):
        self.server.requests.append(self.headers)
        if self.server.status:
            self.begin(self.server.status, {"Location": self.server.location} if self.server.location else {})
        return self.server.status

    def begin(self, status, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()

    def event(self, message):
        with contextlib.suppress(OSError):
            self.wfile.write(f"event: message\ndata: {json.dumps(message)}\n\n".encode())

    def log_message(self, *_):
        pass


class _Older(_Streamable):
    """It takes one client in its life."""

    def do_GET(self):
        if not self.turned_away():
            self.begin(200, {"Content-Type": "text/event-stream"})
            self.wfile.write(b"event: endpoint\ndata: /messages\n\n")
            while message := self.server.events.get():
                self.event(message)

    def take(self, message):
        self.begin(202, {"Content-Length": "0"})
        self.server.responder.handle(message, self.server.events.put)
