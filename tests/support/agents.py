"""What the real Claude Code and Codex offer their model, read from the request that they send it.

Both keep their default budgets for the list of skills. Over its budget, Claude Code drops descriptions but no name.
Codex drops whole skills, but has room for 120 with the longest names that it accepts.
"""

import fcntl
import json
import os
import re
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.prerequisites import from_environment, program

PORT = 8000  # always free, since each run has a network of its own
MODEL_URL = f"http://127.0.0.1:{PORT}"
SIOCSIFFLAGS = 0x8914
IFF_UP = 1

CLAUDE_VARIABLES = {
    "ANTHROPIC_BASE_URL": MODEL_URL,
    "ANTHROPIC_API_KEY": "unused",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS": "1",
}
# One of Claude Code's own skills comes as a plugin, which the variable above leaves on.
CLAUDE_SETTINGS = {"enabledPlugins": {"plugin-authoring@builtin": False}}
CODEX_SETTINGS = [
    'model_provider="mock"',
    f'model_providers.mock={{name="mock", base_url="{MODEL_URL}/v1", wire_api="responses"}}',
    "check_for_update_on_startup=false",
    "analytics.enabled=false",
    "features.plugins=false",
    "features.apps=false",
]


def claude_skills(home, **variables):
    """The sorted names that Claude Code offers its model, without the skills that it ships with."""
    request = _claude_request(home, variables)
    listing = _paragraph_after("skills are available for use with the Skill tool:\n\n", request["messages"])
    # A line is "- FOLDER (NAME): DESCRIPTION", of which only the folder is always there.
    return sorted(re.findall(r"^- (.+?)(?: \(|: |$)", listing, re.MULTILINE))


def codex_skills(home, **variables):
    """The sorted names that Codex offers its model, without the skills that it ships with."""
    request = _codex_request(home, variables)
    table = _paragraph_after("### Skill roots\n", request["input"])
    roots = dict(re.findall(r"^- `(r\d+)` = `(.+)`$", table, re.MULTILINE))
    listing = _paragraph_after("### Available skills\n", request["input"])
    entries = re.findall(r"^- (.+): \(file: (r\d+)/.+\)$", listing, re.MULTILINE)
    assert entries, f"Codex should list at least its own skills:\n{listing}"
    return sorted(name for name, root in entries if Path(roots[root]).name != ".system")


def claude_tools(home, **variables):
    """The description of each tool of an MCP server that Claude Code offers its model, by SERVER/TOOL."""
    tools = [tool for tool in _claude_request(home, variables)["tools"] if tool["name"].startswith("mcp__")]
    return {"/".join(tool["name"].split("__")[1:]): tool["description"] for tool in tools}


def codex_tools(home, **variables):
    servers = [
        tool
        for tool in _codex_request(home, variables, "--model=mock")["tools"]
        if tool.get("name", "").startswith("mcp__")
    ]
    return {
        f"{server['name'].split('__')[1]}/{tool['name']}": tool["description"]
        for server in servers
        for tool in server["tools"]
    }


def codex(home, *arguments):
    """One of its commands that need no model."""
    environment = {"PATH": os.defpath, "HOME": str(home)}
    subprocess.run([pinned("codex"), *arguments], env=environment, capture_output=True, check=True)


def _claude_request(home, variables):
    command = [pinned("claude"), "--settings", json.dumps(CLAUDE_SETTINGS), "--print", "hi"]
    return _request_of(command, home, CLAUDE_VARIABLES | variables)


def _codex_request(home, variables, *options):
    settings = [f"--config={setting}" for setting in CODEX_SETTINGS]
    command = [pinned("codex"), "exec", "--skip-git-repo-check", *options, *settings, "hi"]
    return _request_of(command, home, variables)


def pinned(name):
    """Never the one on PATH: what an agent loads changes between its releases."""
    path = from_environment("RECONCILE_TEST_TOOLS", f"{name}, which .ci/tools installs") / "bin" / name
    if not path.exists():
        pytest.skip(f"needs the program {name}, which .ci/tools installs")
    return path.absolute()


def own_network():
    """The words that run a command where loopback is the only network."""
    isolated = [program("unshare"), "--map-root-user", "--net"]
    if subprocess.run([*isolated, "true"], capture_output=True).returncode != 0:
        pytest.skip("needs a network namespace, which `unshare -rn` cannot make here")
    return isolated


def switch_on_loopback():
    """In a new network it starts switched off."""
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def _paragraph_after(heading, messages):
    for text in _texts(messages):
        if heading in text:
            return text.partition(heading)[2].partition("\n\n")[0]
    return ""


def _texts(messages):
    for message in messages:
        content = message.get("content", [])
        if isinstance(content, str):
            yield content
        else:
            yield from (block.get("text", "") for block in content)


def _request_of(command, home, variables):
    """Runs an agent where loopback is the only network, and returns its first request to the model."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = {"PATH": os.defpath, "HOME": home, "TMPDIR": scratch, **variables}
        assignments = [f"{name}={value}" for name, value in environment.items()]
        done = subprocess.run(
            [*own_network(), sys.executable, "-m", __name__, "env", "-i", *assignments, *command],
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


class _Refusal(BaseHTTPRequestHandler):
    """A model that refuses everything, so that no skill and no tool is ever run."""

    def do_POST(self):
        self.server.requests.append(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_error(400)

    def log_message(self, *_):
        pass


def _print_first_request(command):
    """Runs inside the new network."""
    switch_on_loopback()
    model = ThreadingHTTPServer(("127.0.0.1", PORT), _Refusal)
    model.requests = []
    threading.Thread(target=model.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as project:
        done = subprocess.run(
            command, cwd=project, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
        )
    if not model.requests:
        sys.exit(f"No request reached the model.\n{done.stdout}{done.stderr}")
    sys.stdout.buffer.write(model.requests[0])


if __name__ == "__main__":
    _print_first_request(sys.argv[1:])
