"""The files of a new desired state."""

from reconciler.desired.lockfile import render_lock
from reconciler.desired.shipped import shipped
from reconciler.model.lock import LOCK_FILE

_AS_SHIPPED = ("indexes.yaml", "tiers.yaml", "policy.yaml", "approvals.yaml")

_SKILLS = b"""\
version: 1

# The skills that hosts run, by frontmatter name. `reconcile add INDEX/NAME` writes entries like the first:
#   gcloud:
#     index: google
#   house-style:
#     local: skills/house-style
skills: {}
"""
_WORKERS = b"""\
# Workers that `reconcile worker run` can give a task. For example:
#   reviewer:
#     role: Reviews the billing service for error handling
#     workspace: ~/src/billing
#     preset: repo-read
workers: {}
"""


def state_files() -> dict[str, bytes]:
    files = {name: shipped(f"desired-state/{name}").read_bytes() for name in _AS_SHIPPED}
    return files | {"skills.yaml": _SKILLS, "workers.yaml": _WORKERS, LOCK_FILE: render_lock({})}
