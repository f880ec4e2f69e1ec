"""The libraries that only `serve` needs."""

from importlib.util import find_spec

from reconciler.model.errors import InputError

_LIBRARIES = ("fastapi", "uvicorn")


def require_server_extra() -> None:
    if missing := [name for name in _LIBRARIES if not find_spec(name)]:
        message = f"`serve` needs {' and '.join(missing)}, and the `server` extra is not installed"
        remedy = "Install this program again with that extra, as in `pip install '.[server]'`."
        raise InputError("no_server", message, remedy)
