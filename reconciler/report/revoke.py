"""What `revoke` did, as text and as JSON."""

from collections.abc import Iterator
from shlex import quote
from typing import Any

from reconciler.app.revoke import Revocation
from reconciler.kinds.registry import gating_of
from reconciler.model.gated import kind_of
from reconciler.model.text import listed, some
from reconciler.report.lines import Line


def revocation_data(revocation: Revocation) -> dict[str, Any]:
    earlier = revocation.earlier_pin
    return {
        "revoked": revocation.entries,
        "matched": revocation.matched,
        "undeclared": revocation.undeclared,
        "workers": revocation.workers,
        "paused_cron_jobs": revocation.cron_jobs,
        "settings": revocation.settings,
        "earlier_pin": earlier.to_data() if earlier else None,
        "warnings": list(_warnings(revocation)),
        "files": revocation.files,
    }


def revocation_lines(revocation: Revocation) -> Iterator[Line]:
    yield from (Line(f"x {entry}  revoked", "bad") for entry in revocation.entries)
    yield from (Line(f"- {name}  undeclared, with its pin and approval", "bad") for name in revocation.undeclared)
    yield from (Line(f"~ worker {name}  no longer names it", "change") for name in revocation.workers)
    yield from (Line(f"~ {name}  no longer names it, and is paused", "change") for name in revocation.cron_jobs)
    yield from (Line(f"~ {name}  no longer enables it", "change") for name in revocation.settings)
    yield from (Line(f"warning: {warning}", "warning") for warning in _warnings(revocation))
    if revocation.matched and not revocation.undeclared:
        yield from _way_back(revocation)
    wrote = f"Wrote {listed(revocation.files)}." if revocation.files else "No file was changed."
    yield from (Line(), Line(f"{wrote} Each host drops it at its next apply of this state.", "heading"))


def _warnings(revocation: Revocation) -> Iterator[str]:
    if revocation.lacks_bases:
        yield "a base could not be read, so nothing was undeclared. If it is declared, run this again once it can be."
    elif not (revocation.matched or revocation.settings):
        warning = "it matches nothing declared, so only what is unmanaged or ad hoc is affected."
        yield f"{warning} {revocation.question}".strip()


def _way_back(revocation: Revocation) -> Iterator[Line]:
    name, pin = revocation.matched[0], revocation.earlier_pin
    yield Line(
        f"That is the declared version of {some(revocation.matched)}. Hosts hold it as blocked until it is replaced."
    )
    if group := revocation.group:
        yield Line(f"  To give the group what other hosts have: reconcile remove {quote(name)} --group {group}")
        return
    if gating_of(kind_of(name)):
        yield Line("  To replace it, change its entry, and run `reconcile lock`.")
        return
    if pin:
        yield Line(f"  To return to the last good pin, give {name} `ref: {pin.commit}` and run `reconcile lock`.")
    else:
        yield Line(f"  To return to a good version, give {name} that commit as its `ref` and run `reconcile lock`.")
    yield Line(f"  Once upstream has a fix: reconcile update {quote(name)}. For a local skill, edit its directory.")
