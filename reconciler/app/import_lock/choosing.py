"""Which of a source's skills an entry of a foreign lock means."""

import posixpath
from collections.abc import Iterator, Sequence

from reconciler.app.import_lock.entries import LockedPackage, LockedSkill, NotBrought
from reconciler.model.errors import Fault, InputError, did_you_mean
from reconciler.model.tree import short
from reconciler.sources.source import Offer, Offers

_USUAL_PARENTS = ("skills", ".apm/skills")
_LOOK = "See what the repository holds, and declare that with `reconcile add`."


def copy_meant(entry: LockedSkill, offers: Offers) -> Offer | None:
    """The copy at the entry's path. None when only the name tells, since it has no path or has moved."""
    copies = offers.get(entry.name)
    if copies:
        return next((copy for copy in copies if copy.path == entry.path), None)
    remedy = did_you_mean(entry.name, offers, _LOOK)
    for offer in _all(offers):
        if offer.path == entry.path:
            remedy = f"The skill in {offer.path} is now called '{offer.name}'. Declare that with `reconcile add`."
    raise InputError("not_found", f"{entry.url} has no skill called '{entry.name}'", remedy)


def skills_of(package: LockedPackage, offers: Offers) -> Iterator[Offer | NotBrought]:
    inside = [offer for offer in _all(offers) if _is_in(offer.path, package.path)]
    itself = [offer for offer in inside if offer.path == package.path]
    parents = [posixpath.normpath(f"{package.path}/{parent}") for parent in _USUAL_PARENTS]
    usual = [offer for offer in inside if posixpath.dirname(offer.path) in parents]
    if itself and not (package.is_collection and len(inside) > 1):
        yield from itself
    elif package.skills:
        for folder in package.skills:
            yield _named(folder, [*usual, *inside]) or _missing(package, f"no skill '{folder}'")
    elif usual or itself:
        yield from usual or itself
    else:
        yield _missing(package, "no skill")


def _all(offers: Offers) -> list[Offer]:
    """Shallowest first."""
    copies = [copy for copies in offers.values() for copy in copies]
    return sorted(copies, key=lambda copy: (copy.path.count("/"), copy.path))


def _is_in(path: str, folder: str) -> bool:
    return folder == "." or f"{path}/".startswith(f"{folder}/")


def _named(folder: str, offers: Sequence[Offer]) -> Offer | None:
    """APM names a skill by its directory, and respells that when it deploys it: `Big_One` becomes `big-one`."""
    wanted = _letters(posixpath.basename(folder))
    exact = [offer for offer in offers if f"/{offer.path}".endswith(f"/{folder}")]
    respelled = [offer for offer in offers if _letters(posixpath.basename(offer.path)) == wanted]
    by_name = [offer for offer in offers if _letters(offer.name) == wanted]
    for matches in (exact, respelled, by_name):
        if matches:
            return matches[0]
    return None


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _missing(package: LockedPackage, what: str) -> NotBrought:
    message = f"it holds {what} at commit {short(package.commit)}"
    return NotBrought(package.name, Fault("not_found", message, _LOOK, package.place))
