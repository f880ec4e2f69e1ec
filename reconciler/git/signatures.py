"""Checking that a commit or a tag carries an SSH signature by an allowed signer."""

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


def require_signature(mirror: Mirror, ref: str | None, commit: str, allowed_signers: Path) -> None:
    """Either the commit is signed, or `ref` is a signed tag of it."""
    settings = (*_SSH_ONLY, f"gpg.ssh.allowedSignersFile={allowed_signers.resolve()}")
    checks = [("verify-commit", commit)]
    tag = mirror.objects.resolve(f"{mirror.local_ref(ref)}^{{tag}}")
    if tag and _is_tag_of(mirror.objects.read(tag), ref or "", commit):
        checks.append(("verify-tag", tag))
    options = [word for setting in settings for word in ("-c", setting)]
    for check in checks:
        try:
            mirror.git.run([*options, *check])
        except GitError as error:
            if "cannot run ssh-keygen" in error.stderr:
                raise GitError("no_ssh_keygen", "ssh-keygen is not installed", "Install OpenSSH.") from error
        else:
            return
    message = f"commit {short(commit)} is not signed by an allowed signer"
    raise RefusedError("bad_revision", message, f"Sign it, or a tag of it, with an SSH key in {allowed_signers}.")


def _is_tag_of(tag: bytes, ref: str, commit: str) -> bool:
    """The name is part of what was signed, so a tag made for canaries cannot be passed off as the release."""
    lines = tag.split(b"\n", 3)
    return lines[0] == f"object {commit}".encode() and lines[2] == f"tag {ref.removeprefix('refs/tags/')}".encode()
