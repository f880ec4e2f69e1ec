"""A scripted language model behind an OpenAI-compatible endpoint on loopback."""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    authorization: str | None
    model: str
    system: str
    user: str
    response_format: str | None
    headers: dict[str, str]

    @property
    def marks(self):
        return [int(number) for number in re.findall(r"\[mark (\d+)\]", self.system + self.user)]

    def answer(self, **fields):
        """The JSON of a model that has read the whole request."""
        return json.dumps({"marks": self.marks, **fields})


class Response(NamedTuple):
    status: int
    body: dict
    headers: dict[str, str] = {"Retry-After": "0.001"}


def completion(finish_reason="stop", **message):
    return Response(200, {"choices": [{"message": {"role": "assistant", **message}, "finish_reason": finish_reason}]})


class ScriptedModel:
    """Gives its answers in turn, and then the last one again.

    An answer is a dict (the message, as JSON with the request's marks), a str (the message), an int (an HTTP
    status), bytes (the whole body), a `Response`, or a function from a `Request` to one of those.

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
        if isinstance(answer, bytes):
            return 200, answer, {}
        if isinstance(answer, int):
            answer = Response(answer, {"error": {"message": f"refused {request.authorization}"}})
        if isinstance(answer, dict):
            answer = request.answer(**answer)
        if isinstance(answer, str):
            answer = completion(content=answer)
        return answer.status, json.dumps(answer.body).encode(), answer.headers


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        said = {message["role"]: message["content"] for message in sent["messages"]}
        request = Request(
            path=self.path,
            authorization=self.headers["Authorization"],
            model=sent["model"],
            system=said["system"],
            user=said["user"],
            response_format=sent.get("response_format", {}).get("type"),
            headers=dict(self.headers),
        )
        status, body, headers = self.server.model.respond(request)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        with suppress(ConnectionError):  # the client has given up waiting
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
