"""`reconcile serve`."""

import contextlib
import os
import socket
from collections.abc import Callable
from pathlib import Path

from reconciler.app.serve_extra import require_server_extra
from reconciler.app.serve_keys import KEY_VARIABLE, checked_key, read_keys
from reconciler.app.worker_resuming import resume_orphans
from reconciler.app.workers import open_store
from reconciler.hermes.home import Home
from reconciler.model.errors import DegradedError, InputError


def serve(home: Home, address: str, port: int, announce: Callable[[str], None], env_file: Path | None = None) -> None:
    """Until a signal. Tasks that are running then show as interrupted, and the next server resumes them."""
    require_server_extra()
    import uvicorn

    from reconciler.app.worker_server import build_app

    if env_file:
        os.environ.update(read_keys(env_file))
    key = checked_key(os.environ.get(KEY_VARIABLE, ""))
    open_store(home)  # a database that is damaged or newer stops us now
    # No access log: a careless client may put a key in the URL.
    config = uvicorn.Config(build_app(home, key), log_level="warning", access_log=False, timeout_graceful_shutdown=2)
    with _listening(address, port) as listener, contextlib.suppress(KeyboardInterrupt):
        resume_orphans(home)
        announce(f"http://{f'[{address}]' if ':' in address else address}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listening(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except TypeError:  # how `bind` refuses a name that it cannot encode
        raise InputError("usage", f"'{address}' is no address", "Give one such as 127.0.0.1.") from None
    except OSError as error:
        reason = str(error.strerror).partition(" (while attempting")[0]  # the rest repeats the address
        message = f"cannot listen on {address} port {port}: {reason}"
        raise DegradedError("cannot_listen", message, "Choose another with --port or --bind.") from None
