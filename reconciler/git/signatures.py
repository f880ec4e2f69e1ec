"""Checking that a commit or a tag carries an SSH signature by an allowed signer."""

import re
from pathlib import Path

from reconciler.git.mirror import Mirror
from reconciler.git.process import GitError
from reconciler.model.errors import RefusedError
from reconciler.model.tree import short

# Git picks the verifier by the signature's kind, so the others must fail or the user's GPG keys would count.
_SSH_ONLY = (
    "gpg.program=false",
    "gpg.openpgp.program=false",
    "gpg.x509.program=false",
    "gpg.ssh.program=ssh-keygen",
    "gpg.minTrustLevel=fully",
)
_SSH_SIGNATURE = b"-----BEGIN SSH SIGNATURE-----"
# Git exits 1 for a bad signature and for a verifier that broke. Only these words show that one was judged.
_JUDGED = re.compile(r"No principal matched|Could not verify signature|Signature verification failed")
_NO_SIGNERS = "Unable to open allowed keys file"


def require_signature(mirror: Mirror, ref: str | None, commit: str, allowed_signers: Path) -> None:
    """Either the commit is signed, or `ref` is a signed tag of it."""
    headers, _, _ = mirror.objects.read(commit).partition(b"\n\n")
    if _SSH_SIGNATURE in headers and _verifies(mirror, "verify-commit", commit, allowed_signers):
        return
    if is_signed_tag(mirror, ref, commit, allowed_signers):
        return
    message = f"commit {short(commit)} is not signed by an allowed signer"
    raise RefusedError("bad_revision", message, f"Sign it, or a tag of it, with an SSH key in {allowed_signers}.")


def is_signed_tag(mirror: Mirror, ref: str | None, commit: str, allowed_signers: Path) -> bool:
    tag = mirror.objects.resolve(f"{mirror.local_ref(ref)}^{{tag}}")
    if tag is None:
        return False
    content = mirror.objects.read(tag)
    is_signed = _SSH_SIGNATURE in content and _is_tag_of(content, ref or "", commit)
    return is_signed and _verifies(mirror, "verify-tag", tag, allowed_signers)


def _verifies(mirror: Mirror, command: str, oid: str, allowed_signers: Path) -> bool:
    settings = (*_SSH_ONLY, f"gpg.ssh.allowedSignersFile={allowed_signers.resolve()}")
    options = [word for setting in settings for word in ("-c", setting)]
    try:
        mirror.git.run([*options, command, oid])
    except GitError as error:
        if error.code != "git":
            raise
        if _NO_SIGNERS in error.stderr or not _JUDGED.search(error.stderr):
            raise _unchecked(oid, error.stderr) from error
        return False
    return True


def _unchecked(oid: str, said: str) -> GitError:
    if "cannot run ssh-keygen" in said:
        return GitError("no_ssh_keygen", "ssh-keygen is not installed", "Install OpenSSH.")
    reason = "; ".join(dict.fromkeys(said.splitlines()))[:300] or "ssh-keygen failed in silence"
    remedy = "It takes OpenSSH 8.2 or later, a readable file of signers, and a temporary directory that can be written."
    if "No user exists for uid" in said:
        remedy = "ssh-keygen runs only for a user that is in /etc/passwd. Add this one there."
    return GitError("no_verifier", f"the signature of {short(oid)} could not be checked: {reason}", remedy)


def _is_tag_of(tag: bytes, ref: str, commit: str) -> bool:
    """The name is part of what was signed, so a tag made for canaries cannot be passed off as the release."""
    lines = tag.split(b"\n", 3)
    return lines[0] == f"object {commit}".encode() and lines[2] == f"tag {ref.removeprefix('refs/tags/')}".encode()
