"""The one file that a persona or a cron job brings into the desired state."""

import posixpath
import re

from reconciler.app.capture import copies
from reconciler.app.capture.conversion.pending import PendingState
from reconciler.model import limits
from reconciler.model.errors import InputError


def place_for(name: str, usual: str, pending: PendingState) -> str:
    """Where the resource of that full name has its file, unless another one has that file too."""
    resources = pending.desired.other_resources
    local = resources[name].local if name in resources else None
    is_shared = any(other.local == local for other in resources.values() if other.name != name)
    return usual if local is None or is_shared else local


def require_fit(local: str, text: str, pending: PendingState) -> None:
    if re.search("[\0\ud800-\udfff]", text):
        raise InputError("encoding", f"{posixpath.basename(local)} is not UTF-8 text", "Save the file as UTF-8.")
    if len(text.encode()) > limits.BYTES_PER_ATTACHMENT:
        message = f"{posixpath.basename(local)} is larger than {limits.BYTES_PER_ATTACHMENT // limits.MIB} MiB"
        raise InputError("limit", message, "Move the bulk of it into a skill.")
    path = copies.target_of(pending.state, local)
    if pending.ignores.among([path.name], path.parent, path.parent):
        raise InputError("ignored", f"Git would ignore {path}", "Take out the rule that `git check-ignore -v` names.")
