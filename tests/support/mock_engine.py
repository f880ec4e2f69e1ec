"""Engines for what a real Podman cannot show here: a scripted one, and TLS in front of a real one."""

import contextlib
import json
import select
import socket
import socketserver
import ssl
import struct
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.prerequisites import program


@contextlib.contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class MockEngine(ThreadingHTTPServer):
    """Answers as Docker does. Every container prints `ran`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Requests)
        self.url = f"tcp://127.0.0.1:{self.server_port}"
        self.pull = None  # the events of a pull; while it is None, the image is there
        self.pull_ends = True
        self.pull_headers = self.created = None
        self.info, self.warnings, self.discarded = {}, [], {}
        self.code, self.oom_killed = 0, False


class _Requests(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        engine = self.server
        if "/images/" in self.path:
            self._answer({"message": "No such image"}, 200 if engine.pull is None else 404)
        elif "/containers/" in self.path:
            config = engine.created["HostConfig"] | engine.discarded
            self._answer({"HostConfig": config, "State": {"OOMKilled": engine.oom_killed}})
        else:
            self._answer({"ApiVersion": "1.41", **engine.info})

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if "/images/create" in self.path:
            self._pull()
        elif "/containers/create" in self.path:
            self.server.created = json.loads(body)
            self._answer({"Id": "1", "Warnings": self.server.warnings})
        elif "/attach" in self.path:
            self.wfile.write(b"HTTP/1.1 101 UPGRADED\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n\r\n")
            self.rfile.read()
            self.wfile.write(struct.pack(">BxxxL", 1, 4) + b"ran\n")
            self.close_connection = True
        else:
            self._answer({"StatusCode": self.server.code})

    def do_DELETE(self):
        self._answer({})

    def _pull(self):
        self.server.pull_headers = self.headers
        self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
        for event in self.server.pull:
            line = json.dumps(event).encode() + b"\r\n"
            self.wfile.write(b"%x\r\n%s\r\n" % (len(line), line))
        if self.server.pull_ends:
            self.wfile.write(b"0\r\n\r\n")

    def _answer(self, data, status=200):
        body = json.dumps(data).encode()
        self.wfile.write(b"HTTP/1.1 %d -\r\nContent-Length: %d\r\n\r\n%s" % (status, len(body), body))


class TlsRelay(socketserver.ThreadingTCPServer):
    """Leaves the files of DOCKER_CERT_PATH in `folder`."""

    daemon_threads = True

    def __init__(self, engine_socket, folder):
        key, certificate = folder / "key.pem", folder / "cert.pem"
        request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=engine -addext"
        words = [*request.split(), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
        subprocess.run([program("openssl"), *words], check=True, capture_output=True)
        (folder / "ca.pem").write_bytes(certificate.read_bytes())
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._context.options |= ssl.OP_IGNORE_UNEXPECTED_EOF  # as Go's TLS does between records
        self._context.load_cert_chain(certificate, key)
        self._engine_socket = engine_socket
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"tcp://127.0.0.1:{self.server_address[1]}"

    def finish_request(self, request, _):
        with self._context.wrap_socket(request, server_side=True) as client, socket.socket(socket.AF_UNIX) as engine:
            engine.connect(self._engine_socket)
            sources = [client, engine]
            while engine in sources:
                for source in select.select(sources, [], [])[0]:
                    if data := source.recv(65536):
                        (engine if source is client else client).sendall(data)
                    else:
                        sources.remove(source)
                        engine.shutdown(socket.SHUT_WR)
