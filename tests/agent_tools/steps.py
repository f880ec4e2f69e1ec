"""A host with a skill to find, and an agent's side of its tools."""

import json

from tests.support.capabilities import servers_of
from tests.support.containers import IMAGE
from tests.support.mcp_client import Client, text_of
from tests.support.world import TIERS

TOOLS = ["discover", "show", "vet", "inject", "run"]
TOOLS += ["list_workers", "start_task", "wait_for_task", "task_log", "continue_task", "judge_task", "cancel_task"]
TASK = "convert my notes to capital letters"
BODY = "Run `scripts/capitals.sh SOURCE DESTINATION`.\n"
SCRIPTS = {
    "scripts/capitals.sh*": '#!/bin/sh\ntr a-z A-Z < "$1" > "$2"\n',
    "scripts/echo.sh*": '#!/bin/sh\ncat\nprintf "[%s]" "$@"\nexit 3\n',
    "scripts/wait.sh*": "#!/bin/sh\nsleep 60\n",
}


def declare_host(world, sandbox=(), **entry):
    """The index `boxed` needs no approval, and its skills are sandboxed."""
    upstream = world.upstream("boxed")
    upstream.publish("capitals", BODY, SCRIPTS, description="Convert notes and other text to capital letters.")
    world.write("tiers", TIERS | {"boxed": {"sources": ["git.example/boxed"], "approval": "auto", "sandbox": True}})
    world.policy(sandbox={"image": IMAGE, **dict(sandbox)})
    world.declare("mcp_servers", "reconcile", builtin=True, **entry)
    return upstream


class Agent(Client):
    """It starts the entry that an apply wrote, with the test's own environment."""

    def __init__(self, world, roots=None):
        entry = servers_of(world)["reconcile"]
        super().__init__([entry["command"], *entry["args"]])
        self.roots = roots
        self.welcome = self.initialize(**({} if roots is None else {"roots": {}}))

    def start(self, tool, /, **arguments):
        number = self.begin("tools/call", name=tool, arguments=arguments)
        if self.roots is not None and tool in ("discover", "run"):
            self.send(id=self.told("roots/list")["id"], result={"roots": [{"uri": r.as_uri()} for r in self.roots]})
        return number

    def use(self, tool, /, **arguments):
        reply = self.reply(self.start(tool, **arguments))
        answer = json.loads(text_of(reply))
        assert reply["result"].get("isError", False) == ("errors" in answer)
        return answer

    def fault(self, tool, /, **arguments):
        (fault,) = self.use(tool, **arguments)["errors"]
        assert fault["remedy"]
        return f"{fault['code']}: {fault['message']}"
