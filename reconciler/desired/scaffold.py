"""The files of a new desired state."""

import os
import re

from reconciler.desired.lockfile import render_lock
from reconciler.desired.shipped import schema_file, shipped
from reconciler.model.lock import LOCK_FILE, LockFile

_SCHEMA = "desired-state.schema.json"
_HINT = f"# yaml-language-server: $schema={_SCHEMA}\n".encode()
_AS_SHIPPED = ("indexes.yaml", "tiers.yaml", "policy.yaml", "approvals.yaml")

_SKILLS = """\
version: 1

# A home that follows this state refuses one of another name, unless it is given --take-over.
name: {name}

# The skills that hosts run, by frontmatter name. `reconcile add INDEX/NAME` writes entries like the first:
#   gcloud:
#     index: google
#   house-style:
#     local: skills/house-style
skills: {{}}
"""
_WORKERS = b"""\
# Workers that `reconcile worker run` can give a task. For example:
#   reviewer:
#     role: Reviews the billing service for error handling
#     workspace: ~/src/billing
#     preset: repo-read
workers: {}
"""


def new_name(directory: str) -> str:
    """The random ending tells apart the many repositories that are called `skills`."""
    stem = re.sub(r"[^a-z0-9]+", "-", directory.lower())[:40].strip("-")
    return f"{stem or 'state'}-{os.urandom(4).hex()}"


def state_files(state_name: str) -> dict[str, bytes]:
    files = {name: shipped(f"desired-state/{name}").read_bytes() for name in _AS_SHIPPED}
    files |= {"skills.yaml": _SKILLS.format(name=state_name).encode(), "workers.yaml": _WORKERS}
    hinted = {name: _HINT + content for name, content in files.items()}
    return hinted | {LOCK_FILE: render_lock(LockFile()), _SCHEMA: schema_file("desired-state").read_bytes()}
