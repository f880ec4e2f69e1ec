"""A real HTTP server on loopback."""

import contextlib
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Page:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(location, **headers):
    return Page(status=302, headers={"Location": location, **headers})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        page = self.server.pages.get(self.path.partition("?")[0], self.server.otherwise)
        if callable(page):
            page = page(self.headers)
        with contextlib.suppress(OSError):  # the client may refuse the rest
            self.send_response(page.status)
            for name, value in page.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(page.body)

    def log_message(self, *_):
        """The tests read `requests`."""


class WebServer(ThreadingHTTPServer):
    """`pages` has a `Page` by path, or a function from the request's headers to one."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.pages, self.requests, self.otherwise = {}, [], Page(status=404)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def asked(self):
        return [path for path, _ in self.requests]
