"""The real Hermes gateway on loopback, with a scripted model behind it."""

import contextlib
import json
import os
import secrets
import signal
import socket
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import httpx
import yaml

from tests.support.prerequisites import hermes_environment

DONE = "Done.\nGOAL_COMPLETE: true"


class Call(NamedTuple):
    tool: str
    arguments: dict


def call(tool, **arguments):
    return Call(tool, arguments)


def shell(command):
    return call("terminal", command=command)


def eventually(condition, seconds=90):
    """The first true value of `condition()`. The limit only ends a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


class Pause:
    """A step that keeps the model from answering until it is released."""

    def __init__(self, then=DONE):
        self.then, self.reached, self.released = then, threading.Event(), threading.Event()

    def __call__(self, _messages):
        self.reached.set()
        self.released.wait(120)
        return self.then

    def wait(self):
        eventually(self.reached.is_set)

    def release(self):
        self.released.set()


class AgentModel(ThreadingHTTPServer):
    """Takes its steps in order, and then the last one again.

    A step is a reply, a `Call`, an HTTP status, or a function from the messages to one of those.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _ModelHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script(DONE)

    def script(self, *steps):
        self.steps, self.requests = list(steps), []
        self.tools = {}  # of the last request

    def said(self, role, request=-1):
        """The texts of one role in a request, by default the last."""
        return [message["content"] for message in self.requests[request] if message["role"] == role]

    def next_step(self, messages):
        self.requests.append(messages)
        step = self.steps.pop(0) if len(self.steps) > 1 else self.steps[0]
        while callable(step):
            step = step(messages)
        return step


class _ModelHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(404, "application/json", "{}")

    do_CONNECT = do_GET  # it is the gateway's proxy too, so that nothing leaves this machine

    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/v1/chat/completions" or not sent.get("tools"):
            return self.do_GET()
        self.server.tools = {tool["function"]["name"]: tool["function"] for tool in sent["tools"]}
        step = self.server.next_step(sent["messages"])
        if isinstance(step, int):
            return self._send(step, "application/json", '{"error": {"message": "the model says no"}}')
        delta, reason = {"role": "assistant", "content": step}, "stop"
        if isinstance(step, Call):
            function = {"name": step.tool, "arguments": json.dumps(step.arguments)}
            wanted = {"index": 0, "id": secrets.token_hex(6), "type": "function", "function": function}
            delta, reason = {"role": "assistant", "tool_calls": [wanted]}, "tool_calls"
        chunk = {
            "choices": [{"index": 0, "delta": delta, "finish_reason": reason}],
            "usage": {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10},
        }
        if not sent.get("stream"):
            whole = chunk | {"choices": [{"index": 0, "message": delta, "finish_reason": reason}]}
            return self._send(200, "application/json", json.dumps(whole))
        return self._send(200, "text/event-stream", f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n")

    def _send(self, status, content_type, text):
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Gateway:
    """`hermes gateway run` in the home `root/hermes`. Its shell starts in `root/work`."""

    MOST_AT_ONCE = 4

    def __init__(self, root, version="0.19.0"):
        self.program = hermes_environment(version) / "bin" / "hermes"
        self.root, self.home, self.work = root, root / "hermes", root / "work"
        self.key, self.port = secrets.token_hex(16), free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self.model = AgentModel()
        threading.Thread(target=self.model.serve_forever, args=(0.01,), daemon=True).start()
        self.home.mkdir(parents=True, exist_ok=True)
        self.work.mkdir(exist_ok=True)
        (self.home / "config.yaml").write_text(yaml.safe_dump(self._config()))
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.model.shutdown()
        self.model.server_close()

    def _config(self):
        model = {"provider": "custom", "default": "scripted", "api_key": "none", "context_length": 200_000}
        return {
            "model": {**model, "base_url": f"{self.model.url}/v1"},
            "terminal": {"backend": "local", "cwd": str(self.work)},
            "platform_toolsets": {"api_server": ["terminal", "file", "skills", "delegation"]},
            "gateway": {"api_server": {"max_concurrent_runs": self.MOST_AT_ONCE}},
            "approvals": {"mode": "manual"},
            # Nothing in the background, and no downloads.
            "curator": {"enabled": False},
            "skills": {"creation_nudge_interval": 0},
            "memory": {"nudge_interval": 0},
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "model_catalog": {"enabled": False},
            "lsp": {"enabled": False},
        }

    def start(self, **variables):
        environment = {
            **variables,
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "HOME": str(self.root),
            "HERMES_HOME": str(self.home),
            "API_SERVER_ENABLED": "true",
            "API_SERVER_KEY": self.key,
            "API_SERVER_PORT": str(self.port),
            "HTTP_PROXY": self.model.url,
            "HTTPS_PROXY": self.model.url,
            "NO_PROXY": "127.0.0.1",
        }
        log = self.root / "gateway.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                [self.program, "gateway", "run"],
                env=environment,
                cwd=self.root,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            eventually(lambda: self.process.poll() is not None or self._answers(), 180)
            assert self.process.poll() is None, log.read_text()
        except BaseException:
            self.stop()
            raise

    def stop(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def restart(self, **variables):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)
        self.start(**variables)

    def chat(self, session_id, text):
        """A turn of somebody else's."""
        headers = {"Authorization": f"Bearer {self.key}", "X-Hermes-Session-Id": session_id}
        body = {"messages": [{"role": "user", "content": text}]}
        url = f"{self.url}/v1/chat/completions"
        httpx.post(url, json=body, headers=headers, timeout=120, trust_env=False).raise_for_status()

    def transcript(self, session_id):
        url, headers = (f"{self.url}/api/sessions/{session_id}/messages", {"Authorization": f"Bearer {self.key}"})
        return httpx.get(url, headers=headers, timeout=120, trust_env=False).json()["data"]

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Relay(ThreadingHTTPServer):
    """Stands before a gateway, notes each POST's headers and body, and loses the first `losses` answers."""

    def __init__(self, gateway, losses=0):
        super().__init__(("127.0.0.1", 0), _RelayHandler)
        self.gateway, self.losses, self.posts = gateway, losses, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _RelayHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        relay, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with httpx.Client(base_url=relay.gateway.url, timeout=120, trust_env=False, verify=False) as client:
            answer = client.request(self.command, self.path, content=body, headers=self.headers.items())
        if self.command == "POST":
            relay.posts.append((self.headers, json.loads(body)))
            if len(relay.posts) <= relay.losses:
                return
        self.send_response(answer.status_code)
        for name, value in answer.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """Speaks only the documented endpoints, as a proxy or another implementation would.

    A step is a reply, or an HTTP status with its headers. Other GETs are answered with `unknown`.
    """

    def __init__(self, *steps, unknown=404):
        super().__init__(("127.0.0.1", 0), _StandInHandler)
        self.steps, self.unknown, self.posts = list(steps or [DONE]), unknown, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    __exit__ = Relay.__exit__


class _StandInHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/health":
            self._send({"status": "ok", "version": "0.19.0"})
        elif self.path == "/v1/runs/run_1/events":
            self._send(f"data: {json.dumps({'event': 'run.completed'})}\n\ndata: [DONE]\n\n")
        elif self.path == "/v1/runs/run_1":
            self._send(self.server.run_states.pop(0))
        else:
            self._send("", self.server.unknown)

    def do_POST(self):
        steps = self.server.steps
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.path, self.headers["Idempotency-Key"]))
        step = steps.pop(0) if len(steps) > 1 else steps[0]
        if not isinstance(step, str):
            self._send("", *step)
        elif self.path == "/v1/runs":
            self.server.run_states = [{"status": "running"}, {"status": "completed", "output": step}]
            self._send({"run_id": "run_1", "status": "started"}, 202)
        elif self.path == "/v1/responses":
            self._send({"status": "completed", "output": [{"type": "message", "content": [{"text": step}]}]})
        else:
            self._send({"choices": [{"message": {"content": step}, "finish_reason": "stop"}]})

    def _send(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass
