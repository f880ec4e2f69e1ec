"""The files of a new desired state, and those that put it under review on GitHub."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from reconciler.desired.lockfile import render_lock
from reconciler.desired.shipped import schema_file, shipped
from reconciler.model.lock import LOCK_FILE

CODEOWNERS = ".github/CODEOWNERS"
_SCHEMA = "desired-state.schema.json"
_HINT = f"# yaml-language-server: $schema={_SCHEMA}\n".encode()
_TEMPLATES = Path(__file__).with_name("templates")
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
    return hinted | {LOCK_FILE: render_lock({}), _SCHEMA: schema_file("desired-state").read_bytes()}


def workflow_files(state_path: str, install_from: str | None) -> dict[str, bytes]:
    """`state_path` and the files' names start at the top of the repository."""
    values = {
        "STATE": json.dumps(state_path, ensure_ascii=False),
        "URL": json.dumps(install_from, ensure_ascii=False) if install_from else "${{ vars.RECONCILER_URL }}",
        "INSTALL": (_TEMPLATES / "install-step.yml").read_text().rstrip(),
    }

    def filled(name: str) -> bytes:
        return re.sub(r"__([A-Z]+)__", lambda slot: values[slot[1]], (_TEMPLATES / name).read_text()).encode()

    return {f".github/workflows/{name}": filled(name) for name in ("reconcile-check.yml", "reconcile-update.yml")}


def owner_rules(state_path: str, owners: Sequence[str]) -> list[str]:
    folder = "*" if state_path == "." else "/" + re.sub(r"([ *?\\])", r"\\\1", state_path) + "/"
    return [" ".join([pattern, *owners]) for pattern in (folder, "/.github/")]


def codeowners(state_path: str, owners: Sequence[str]) -> bytes:
    lines = ["# Any file of the desired state can grant trust, and a workflow can switch the check off."]
    if not owners:
        lines.append("# These rules protect nothing until each ends with the users or teams who must review.")
    return "\n".join([*lines, *owner_rules(state_path, owners), ""]).encode()
