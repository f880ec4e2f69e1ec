"""The file from which a supervised `serve` gets its keys, so that no unit holds one."""

import io
import os
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place

KEY_VARIABLE = "WORKER_API_KEY"
SHORTEST_KEY = 8  # a shorter one could not be told from ordinary text, and so not be redacted
_PREFIXES = ("RECONCILE_JUDGE_", "RECONCILE_LLM_")


def keys_file(home: Home) -> Path:
    return home.ours / "serve.env"


def checked_key(given: str) -> str:
    key = given.strip()
    if len(key) < SHORTEST_KEY or not key.isascii():
        message = f"{KEY_VARIABLE} must be set to at least {SHORTEST_KEY} ASCII characters"
        raise InputError("no_key", message, f"Make one with: export {KEY_VARIABLE}=$(openssl rand -hex 24)")
    return key


def read_keys(path: Path) -> dict[str, str]:
    from dotenv import dotenv_values

    try:
        with path.open(encoding="utf-8-sig") as file:
            mode, text = os.fstat(file.fileno()).st_mode, file.read()
    except (OSError, UnicodeError) as error:
        remedy = "Give a file with lines such as WORKER_API_KEY=…"
        raise InputError("no_key", f"it cannot be read: {error}", remedy, Place(str(path))) from None
    if mode & 0o077:
        raise InputError("open_keys", "other users have access to it", f"Run: chmod 600 {path}", Place(str(path)))
    values = dotenv_values(stream=io.StringIO(text), interpolate=False)
    return {name: value for name, value in values.items() if value}


def save_keys(home: Home) -> bool:
    """Add this environment's keys to the home's file, which only its owner can read. Returns whether it changed."""
    from reconciler.hermes.api import FALLBACK_KEY_VARIABLE
    from reconciler.workers.roster import members
    from reconciler.workers.store import TaskStore

    path = keys_file(home)
    names = {KEY_VARIABLE, FALLBACK_KEY_VARIABLE, "API_SERVER_KEY"}
    names |= {worker.api_key_env for worker, _ in members(TaskStore(home)).values()}
    given = {name: value for name, value in os.environ.items() if name in names or name.startswith(_PREFIXES)}
    before = read_keys(path) if path.exists() else {}
    after = before | {name: value.strip() for name, value in given.items() if value.strip()}
    checked_key(after.get(KEY_VARIABLE, ""))
    if after != before:
        _write_privately(path, "".join(f"{name}={_quoted(value)}\n" for name, value in sorted(after.items())))
    return after != before


def _quoted(value: str) -> str:
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _write_privately(path: Path, text: str) -> None:
    import tempfile

    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")  # has mode 600 from the start
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
