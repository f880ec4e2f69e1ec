"""A Git repository served on loopback, over a connection that fails part-way."""

import contextlib
import os
import socketserver
import subprocess
import threading
from pathlib import Path


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        server = self.server
        command = ["git", "daemon", "--inetd", "--export-all", f"--base-path={server.base}"]
        with subprocess.Popen(command, stdin=self.request, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as daemon:
            room = server.most
            with contextlib.suppress(OSError):
                while (chunk := daemon.stdout.read1()) and len(chunk) <= room:
                    self.request.sendall(chunk)
                    room -= len(chunk)
                if chunk:
                    server.on_failure()
                    self.request.sendall(chunk[:room])
                    while server.hangs and self.request.recv(4096):
                        pass
            daemon.stdout.close()
            with contextlib.suppress(OSError):
                self.request.shutdown(2)


def serving(upstream, most, hangs, on_failure=lambda: None):
    """Serve `upstream` until this process ends. Returns the variables that send Git there.

    After `most` bytes, each connection falls silent if it `hangs`, and is closed otherwise.
    """
    server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Connection)
    server.daemon_threads = True
    server.base, server.most, server.hangs, server.on_failure = upstream.folder.parent, most, hangs, on_failure
    threading.Thread(target=server.serve_forever, daemon=True).start()
    direct = Path(os.environ["GIT_CONFIG_GLOBAL"])
    address = f"git://127.0.0.1:{server.server_address[1]}/{upstream.folder.name}"
    relayed = direct.with_name("relayed.gitconfig")
    relayed.write_text(direct.read_text().replace(f'[url "{upstream.folder}"]', f'[url "{address}"]'))
    return {"GIT_CONFIG_GLOBAL": str(relayed), "GIT_ALLOW_PROTOCOL": "file:git"}
