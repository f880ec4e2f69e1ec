"""Real agents at work in a project, driven by a scripted model that calls their tools.

The agent has a network of its own. Its loopback leads through a Unix socket to the model, in the test's process.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingUnixStreamServer
from typing import NamedTuple

import yaml

from tests.support import agents
from tests.support.prerequisites import hermes_environment


class Call(NamedTuple):
    tool: str
    arguments: dict


class Session(NamedTuple):
    prompt: str  # every text of the first request
    results: dict  # what each call gave, by its label
    output: str

    @property
    def denied(self):
        """The labels of the calls that Claude Code refused."""
        return {denial["tool_use_id"] for denial in json.loads(self.output)["permission_denials"]}


def drive_claude(project, task, arguments, script):
    """`script` is given the prompt, and returns a `Call` for each label. They are made in that order."""
    command = [agents.pinned("claude"), "--output-format", "json", "--print", task, *arguments]
    return _drive(command, project, agents.CLAUDE_VARIABLES, script)


def drive_codex(project, task, arguments, script):
    settings = [f"--config={setting}" for setting in agents.CODEX_SETTINGS]
    command = [agents.pinned("codex"), "exec", "--skip-git-repo-check", "--model=mock", *settings, task, *arguments]
    return _drive(command, project, {}, script)


def drive_hermes(project, task, script):
    home = Path(os.environ["HERMES_HOME"])
    model = {"provider": "custom", "base_url": f"{agents.MODEL_URL}/v1", "default": "mock", "api_key": "unused"}
    config = {"model": model | {"context_length": 128_000}, "security": {"tirith_enabled": False}}
    (home / "config.yaml").write_text(yaml.safe_dump(config))
    hermes = hermes_environment("0.19.0") / "bin" / "hermes"
    command = [hermes, "chat", "--quiet", "--toolsets", "terminal,file", "--query", task]
    return _drive(command, project, {"HERMES_BUNDLED_SKILLS": home / "none"}, script)


def _drive(command, project, variables, script):
    with tempfile.TemporaryDirectory() as scratch, _Model(f"{scratch}/model.sock", script) as model:
        threading.Thread(target=model.serve_forever, args=(0.01,), daemon=True).start()
        ours = {name: os.environ[name] for name in ("HOME", "HERMES_HOME", "DOCKER_HOST")}
        environment = {"PATH": os.defpath, "TMPDIR": scratch, **ours, **variables}
        agent = ["env", "-i", "-C", project, *(f"{name}={value}" for name, value in environment.items()), *command]
        if os.getuid():  # the namespace makes us root, and a sandbox's files would get another owner
            agent = ["unshare", f"--map-user={os.getuid()}", f"--map-group={os.getgid()}", *agent]
        done = subprocess.run(
            [*agents.own_network(), sys.executable, "-m", __name__, model.server_address, *agent],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        model.shutdown()
    assert model.calls is not None, f"The model chose no calls.\n{done.stdout}{done.stderr}"
    assert model.results.keys() == model.calls.keys(), f"{model.results}\n{done.stdout}{done.stderr}"
    return Session(model.prompt, model.results, done.stdout)


class _Model(ThreadingUnixStreamServer):
    daemon_threads = True

    def __init__(self, path, script):
        super().__init__(path, _Handler)
        self.script, self.prompt, self.calls, self.results = script, "", None, {}

    def next_call(self, request):
        """The label and the call that have no result yet, or nothing."""
        if self.calls is None:
            self.prompt = "\n".join(_texts({key: value for key, value in request.items() if key != "tools"}))
            self.calls = self.script(self.prompt)
        self.results.update(_results(request))
        return next(((label, call) for label, call in self.calls.items() if label not in self.results), None)


def _texts(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for child in data.values() if isinstance(data, dict) else data:
            yield from _texts(child)


def _results(request):
    for message in request.get("messages") or request["input"]:
        blocks = message["content"] if isinstance(message.get("content"), list) else []
        for item in (message, *blocks):
            label = item.get("tool_use_id") or item.get("tool_call_id") or ("output" in item and item["call_id"])
            if label:
                yield label, "\n".join(_texts(item.get("content") or item.get("output")))


def _anthropic_events(wanted):
    block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}, "end_turn"
    if wanted:
        label, call = wanted
        block, reason = {"type": "tool_use", "id": label, "name": call.tool, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": secrets.token_hex(6), "role": "assistant", "model": "mock", "content": [], "usage": usage}
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses_events(wanted):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    if wanted:
        label, call = wanted
        item = {"type": "function_call", "call_id": label, "name": call.tool, "arguments": json.dumps(call.arguments)}
    return [
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": secrets.token_hex(6)}},
    ]


def _chat_events(wanted):
    delta, reason = {"content": "Done."}, "stop"
    if wanted:
        label, call = wanted
        function = {"name": call.tool, "arguments": json.dumps(call.arguments)}
        delta = {"tool_calls": [{"index": 0, "id": label, "type": "function", "function": function}]}
        reason = "tool_calls"
    return [{"choices": [{"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": reason}]}]


_DIALECTS = {
    "/v1/messages": _anthropic_events,
    "/v1/responses": _responses_events,
    "/v1/chat/completions": _chat_events,
}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        events_of = _DIALECTS.get(self.path.partition("?")[0])
        if events_of is None or not request.get("tools"):
            self.send_error(400)
            return
        events = events_of(self.server.next_call(request))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


def _relay(listener, path):
    while True:
        agent, model = listener.accept()[0], socket.socket(socket.AF_UNIX)
        model.connect(path)
        for ends in ((agent, model), (model, agent)):
            threading.Thread(target=_pump, args=ends, daemon=True).start()


def _run_with_relay(path, *command):
    """Runs inside the new network."""
    agents.switch_on_loopback()
    listener = socket.create_server(("127.0.0.1", agents.PORT))
    threading.Thread(target=_relay, args=(listener, path), daemon=True).start()
    return subprocess.run(command, timeout=240).returncode


if __name__ == "__main__":
    sys.exit(_run_with_relay(*sys.argv[1:]))
