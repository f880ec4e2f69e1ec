"""One tree against its site: the change that puts it in place, or the hold that prevents it."""

from reconciler.model.address import Address
from reconciler.model.inventory import Installed
from reconciler.model.litter import matches, without_litter
from reconciler.model.tree import Listing, compare, digest_of
from reconciler.plan import reasons
from reconciler.plan.changes import Action, Hold, TreeChange
from reconciler.plan.drift import edits_of
from reconciler.plan.layout import Site
from reconciler.plan.table import Row, row_for

_ACTIONS: dict[Row, Action] = {
    "create": "create",
    "restore": "repair",
    "adopt": "adopt",
    "conflict": "adopt",
    "nothing": "update",  # of its record, such as its sandbox
    "update": "update",
    "drift": "repair",
}


def converge(
    address: Address, new: Installed, old: Installed | None, site: Site, *, adopt: bool, repair: bool
) -> TreeChange | Hold | None:
    live = without_litter(site.live, new.files)
    files = compare(live, new.files)
    row = row_for(
        owned=old is not None,
        present=bool(site.live),
        equals_desired=not files and (old is not None or not site.has_installer),
        equals_last_applied=old is not None and matches(site.live, old.files),
    )
    if not adopt and (site.occupied or row == "conflict"):
        reason = f"{new.folder} was put there by {site.owner}"
        return Hold.at(address, "conflict", reason, reasons.adoption_remedy(address))
    if old and row == "drift" and not repair:
        edits = edits_of(old, site.live)
        return Hold.at(address, "drift", reasons.edited(edits), reasons.drift_remedy(address), edits)

    displaces = _displaced(new, site) if adopt else ()
    why = [*_why(row, new, old, site), *(f"takes the name from {folder}" for folder in displaces)]
    if not why:
        return None
    return TreeChange(
        target=address.target,
        kind=address.kind,
        name=address.name,
        action=_ACTIONS[row],
        reason="; ".join(why),
        before=old,
        after=new,
        source=site.source,
        live=digest_of(live) if site.source else None,
        files=files,
        rescue=row in ("conflict", "drift") and bool(files),
        displaces=displaces,
    )


def _displaced(new: Installed, site: Site) -> tuple[str, ...]:
    occupant = [new.folder] if site.occupied else []
    return tuple(sorted({*site.namesakes, *occupant}))


def _why(row: Row, new: Installed, old: Installed | None, site: Site) -> list[str]:
    """Nothing when there is nothing to do."""
    if old is None:
        if row == "create":
            return [reasons.origin(new)]
        return ["already equals the desired content" if row == "adopt" else f"was put there by {site.owner}"]
    news = reasons.differences(old, new)
    if row == "restore":
        return [site.absence, *news]
    if row == "drift":
        return [reasons.edited(edits_of(old, site.live)), *news]
    if row == "update":
        return news or ["its stand-ins changed"]
    if old.files != new.files:  # it was edited into the very content that is now wanted
        return reasons.differences(old._replace(digest=new.digest), new)
    return news


def removal(address: Address, old: Installed, live: Listing | None, reason: str, *, guarded: bool) -> TreeChange:
    change = TreeChange(address.name, "remove", reason, old, None, kind=address.kind, target=address.target)
    if not live:
        return change._replace(reason=f"{reason}; already gone")
    live = without_litter(live, old.files)
    edited = live != old.files
    return change._replace(
        reason=f"{reason}; edited on this host" if edited else reason,
        source=old.folder,
        live=digest_of(live),
        files=compare(live, {}),
        rescue=edited,
        guarded=guarded,
    )
