"""One skill against its site: the change that puts it in place, or the hold that prevents it."""

from typing import assert_never

from reconciler.model.inventory import Installed
from reconciler.model.litter import matches, without_litter
from reconciler.model.tree import Listing, compare, digest_of
from reconciler.plan import reasons
from reconciler.plan.changes import Action, Hold, SkillChange
from reconciler.plan.ground import Site
from reconciler.plan.inputs import OWNERS
from reconciler.plan.table import row_for

_OTHER_TOOLS = ("stock", "hub", "AIWG")


def converge(
    new: Installed, old: Installed | None, site: Site, *, adopt: bool, repair: bool
) -> SkillChange | Hold | None:
    live = without_litter(site.live, new.files)
    files = compare(live, new.files)
    displaces = tuple(sorted({*site.namesakes, *([new.folder] if site.occupied else [])})) if adopt else ()
    news = reasons.differences(old, new) if old else []

    def change(action: Action, *why: str, rescue: bool = False) -> SkillChange:
        reason = "; ".join([*why, *(f"takes the name from {folder}" for folder in displaces)])
        digest = digest_of(live) if site.source else None
        return SkillChange(new.name, action, reason, old, new, site.source, digest, files, rescue, displaces)

    row = row_for(
        owned=old is not None,
        present=bool(site.live),
        equals_desired=not files and (old is not None or site.owner not in _OTHER_TOOLS),
        equals_last_applied=old is not None and matches(site.live, old.files),
    )
    if not adopt and (site.occupied or row == "conflict"):
        reason = f"{new.folder} was put there by {OWNERS[site.owner]}"
        return Hold(new.name, "conflict", reason, reasons.adoption_remedy(new.name))
    match row:
        case "create":
            return change("create", reasons.origin(new))
        case "restore":
            return change("repair", "archived by the Curator" if site.archived else "missing", *news)
        case "adopt":
            return change("adopt", "already equals the desired content")
        case "conflict":
            return change("adopt", f"was put there by {OWNERS[site.owner]}", rescue=bool(files))
        case "nothing":
            if old and old.files != new.files:  # edited into the very content that is now wanted
                news = reasons.differences(old._replace(digest=new.digest), new)
            return change("update", *news) if news or displaces else None
        case "update":
            return change("update", *(news or ["its stand-ins changed"]))
        case "drift":
            last = old.files if old else {}
            edits = compare(last, without_litter(site.live, last))
            if repair:
                return change("repair", reasons.edited(edits), *news, rescue=True)
            return Hold(new.name, "drift", reasons.edited(edits), reasons.drift_remedy(new.name), files=edits)
        case _:
            assert_never(row)


def removal(old: Installed, live: Listing | None, reason: str) -> SkillChange:
    if not live:
        return SkillChange(old.name, "remove", f"{reason}; already gone", old, None)
    live = without_litter(live, old.files)
    edited = live != old.files
    if edited:
        reason += "; edited on this host"
    return SkillChange(old.name, "remove", reason, old, None, old.folder, digest_of(live), compare(live, {}), edited)
