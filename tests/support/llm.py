"""A scripted language model behind an OpenAI-compatible endpoint on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    authorization: str | None
    model: str
    system: str
    user: str


class ScriptedModel:
    """Gives its answers in turn, and then the last one again.

    An answer is a dict (the message, as JSON), a str (the message), an int (an HTTP status), bytes (the
    whole body), or a function from a `Request` to one of those.

        with ScriptedModel({"verdict": "PASS"}) as model:
            model.configure(monkeypatch)
    """

    key = "key-of-the-scripted-model"

    def __init__(self, *answers):
        self.answers = list(answers)
        self.requests = []

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def environment(self, prefix="RECONCILE_LLM"):
        return {f"{prefix}_BASE_URL": self.url, f"{prefix}_MODEL": "scripted", f"{prefix}_API_KEY": self.key}

    def configure(self, monkeypatch, prefix="RECONCILE_LLM"):
        for name, value in self.environment(prefix).items():
            monkeypatch.setenv(name, value)

    def respond(self, request):
        self.requests.append(request)
        answer = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        if callable(answer):
            answer = answer(request)
        if isinstance(answer, int):
            return answer, json.dumps({"error": {"message": f"refused {request.authorization}"}}).encode()
        if isinstance(answer, bytes):
            return 200, answer
        message = {"role": "assistant", "content": answer if isinstance(answer, str) else json.dumps(answer)}
        return 200, json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        said = {message["role"]: message["content"] for message in sent["messages"]}
        request = Request(self.path, self.headers["Authorization"], sent["model"], said["system"], said["user"])
        status, body = self.server.model.respond(request)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
