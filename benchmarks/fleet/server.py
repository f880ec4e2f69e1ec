"""Git's own smart-HTTP server on loopback, with a count of what each repository costs it."""

import os
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple, Self


class Cost(NamedTuple):
    requests: int
    bytes_in: int  # bodies and headers
    bytes_out: int
    cpu_seconds: float  # of Git's processes


class GitServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, root: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root, self.url = root, f"http://127.0.0.1:{self.server_port}"
        self.log: list[tuple[str, Cost]] = []
        self.pushes = threading.Barrier(1)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def gather_pushes(self, number: int) -> None:
        """From now on, a push waits until so many have come."""
        self.pushes = threading.Barrier(number, timeout=240)

    def cost_of(self, repository: str) -> Cost:
        costs = [cost for name, cost in self.log if name == repository]
        return Cost(*map(sum, zip(Cost(0, 0, 0, 0), *costs, strict=True)))


class _Handler(BaseHTTPRequestHandler):
    server: GitServer

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if path.endswith("/git-receive-pack"):
            self.server.pushes.wait()
        output, cpu_seconds = self._backend(path, query, body)
        status = output.split(b"\r\n")[0].removeprefix(b"Status: ") if output.startswith(b"Status: ") else b"200 OK"
        response = b"HTTP/1.0 %s\r\n%s" % (status, output)
        received = len(self.raw_requestline) + len(self.headers.as_bytes()) + len(body)
        self.server.log.append((path.split("/")[1], Cost(1, received, len(response), cpu_seconds)))
        self.wfile.write(response)

    do_POST = do_GET

    def _backend(self, path: str, query: str, body: bytes) -> tuple[bytes, float]:
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
        }
        with tempfile.TemporaryFile() as request:
            request.write(body)
            request.seek(0)
            process = subprocess.Popen(["git", "http-backend"], stdin=request, stdout=subprocess.PIPE, env=environment)
            with process.stdout:
                output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        return output, usage.ru_utime + usage.ru_stime
