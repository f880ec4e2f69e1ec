"""One admitted skill against the host: the change that puts it in place, or the hold that prevents it."""

from collections.abc import Collection, Mapping
from typing import assert_never

from reconciler.model.inventory import Installed
from reconciler.model.litter import matches, without_litter
from reconciler.model.spec import SandboxGrant
from reconciler.model.text import some
from reconciler.model.tree import Listing, compare, digest_of, short
from reconciler.plan.changes import Action, Hold, SkillChange
from reconciler.plan.inputs import OWNERS, Observed, Stranger
from reconciler.plan.table import row_for

_OTHER_TOOLS = ("stock", "hub", "AIWG")


class Ground:
    """The skills root as it will be once the removals are done."""

    def __init__(self, observed: Observed, owned: Mapping[str, Installed], removed: Collection[str]) -> None:
        self._observed = observed
        self._vacated = tuple(f"{owned[name].folder}/" for name in removed)
        self._ours = {s.folder: s.name for s in owned.values() if s.name not in removed}
        self._strangers = {stranger.folder: stranger for stranger in observed.strangers}
        self._namesakes: dict[str, list[Stranger]] = {}
        for stranger in observed.strangers:
            for name in {stranger.name, stranger.folder.rpartition("/")[2]}:
                self._namesakes.setdefault(name, []).append(stranger)

    def converge(
        self, new: Installed, old: Installed | None, *, adopt: bool, repair: bool
    ) -> SkillChange | Hold | None:
        if obstacle := self._obstacle(new, old):
            return obstacle
        squatter = {} if old and old.folder == new.folder else self._foreign_files(new.folder, old)
        source = old.folder if old and self._observed.folders.get(old.folder) else None
        if squatter and source is None and (old is None or matches(squatter, new.files)):
            source, live = new.folder, squatter
        else:
            live = self._observed.folders[source] if source else {}
        in_the_way = [new.folder] if squatter and source != new.folder else []
        if in_the_way and not adopt:
            return self._conflict(new)
        namesakes = [
            s.folder for s in self._namesakes.get(new.name, ()) if adopt and not s.folder.startswith("/")
        ]
        change = SkillChange(
            name=new.name,
            action="update",
            reason="",
            before=old,
            after=new,
            source=source,
            live=digest_of(without_litter(live, new.files)) if source else None,
            files=compare(without_litter(live, new.files), new.files),
            displaces=tuple(sorted({*in_the_way, *namesakes} - {source})),
        )
        return self._by_table(change, new, live, adopt=adopt, repair=repair)

    def owner_of(self, path: str) -> Stranger | None:
        """The stranger that a file belongs to."""
        parts = path.split("/")
        found = (self._strangers.get("/".join(parts[:depth])) for depth in range(1, len(parts)))
        return next(filter(None, found), None)

    def _by_table(
        self, change: SkillChange, new: Installed, live: Listing, *, adopt: bool, repair: bool
    ) -> SkillChange | Hold | None:
        def as_(action: Action, *reasons: str, rescue: bool = False) -> SkillChange:
            taken = [f"takes the name from {folder}" for folder in change.displaces]
            return change._replace(action=action, reason="; ".join([*reasons, *taken]), rescue=rescue)

        old = change.before
        owner = self._observed.owners.get(new.folder, "person")
        news = _differences(old, new) if old else []
        row = row_for(
            owned=old is not None,
            present=bool(live),
            equals_desired=not change.files and (old is not None or owner not in _OTHER_TOOLS),
            equals_last_applied=old is not None and matches(live, old.files),
        )
        match row:
            case "create":
                return as_("create", describe(new))
            case "restore":
                return as_(
                    "repair",
                    "archived by the Curator" if new.name in self._observed.archived else "missing",
                    *news,
                )
            case "adopt":
                return as_("adopt", "already equals the desired content")
            case "conflict":
                return (
                    as_("adopt", f"was put there by {OWNERS[owner]}", rescue=bool(change.files))
                    if adopt
                    else self._conflict(new)
                )
            case "nothing":
                # The same bytes under a new digest are only a record to refresh.
                news = (
                    _differences(old._replace(digest=new.digest) if old.files != new.files else old, new)
                    if old
                    else []
                )
                return as_("update", *news) if news or change.displaces else None
            case "update":
                return as_("update", *(news or ["its stand-ins changed"]))
            case "drift":
                last = old.files if old else {}
                edits = compare(last, without_litter(live, last))
                edited = f"edited on this host ({some([f'{e.path} {e.change}' for e in edits], 3)})"
                if repair:
                    return as_("repair", edited, *news, rescue=True)
                remedy = f"Keep it with `reconcile capture {new.name}`, or undo it with --adopt {new.name}."
                return Hold(new.name, "drift", edited, remedy, files=edits)
            case _:
                assert_never(row)

    def _foreign_files(self, folder: str, old: Installed | None) -> Listing:
        leaving = (*self._vacated, f"{old.folder}/") if old else self._vacated
        live = self._observed.folders.get(folder, {})
        return {path: stamp for path, stamp in live.items() if not f"{folder}/{path}".startswith(leaving)}

    def _obstacle(self, new: Installed, old: Installed | None) -> Hold | None:
        """What no --adopt can clear: a place inside another skill, or one that holds others of ours."""
        if old and old.folder == new.folder and new.folder in self._observed.folders:
            return None
        parts = new.folder.split("/")
        for parent in ("/".join(parts[:depth]) for depth in range(1, len(parts))):
            is_skill = parent in self._strangers or self._ours.get(parent, new.name) != new.name
            if is_skill or parent in self._observed.not_folders:
                reason = f"its category {parent} is {'a skill' if is_skill else 'a file'}"
                return Hold(new.name, "conflict", reason, "Choose another category, or move that aside.")
        if new.folder in self._observed.folders:
            inside = [n for f, n in self._ours.items() if f.startswith(f"{new.folder}/") and n != new.name]
            if inside:
                reason = f"{new.folder} is the category of {some(inside)}"
                return Hold(new.name, "conflict", reason, "Give it a category, or move those first.")
        return None

    def _conflict(self, new: Installed) -> Hold:
        owner = OWNERS[self._observed.owners.get(new.folder, "person")]
        return Hold(new.name, "conflict", f"{new.folder} was put there by {owner}", adoption_remedy(new.name))


def adoption_remedy(name: str) -> str:
    return f"Rescue it and take its place with --adopt {name}."


def removal(old: Installed, live: Listing | None, reason: str) -> SkillChange:
    if not live:
        return SkillChange(old.name, "remove", f"{reason}; already gone", old, None)
    live = without_litter(live, old.files)
    edited = live != old.files
    reason += "; edited on this host" * edited
    return SkillChange(
        old.name, "remove", reason, old, None, old.folder, digest_of(live), compare(live, {}), edited
    )


def describe(skill: Installed) -> str:
    origin = f"{skill.tier}, commit {short(skill.pin.commit)[:7]}" if skill.pin else "local"
    return origin + ", sandboxed" * (skill.sandbox is not None)


def _differences(old: Installed, new: Installed) -> list[str]:
    found = []
    if old.digest != new.digest:
        moved = old.pin and new.pin and old.pin.commit != new.pin.commit
        versions = [s.pin.commit[:7] if moved and s.pin else short(s.digest)[:7] for s in (old, new)]
        found.append(f"{'commit' if moved else 'content'} {versions[0]} -> {versions[1]}")
    if old.folder != new.folder:
        found.append(f"moves from {old.folder} to {new.folder}")
    if old.sandbox != new.sandbox:
        found.append(_describe_sandbox(new.sandbox))
    # What Hermes reads is a change of its own.
    if _own_config(old) != _own_config(new):
        found.append("its config changed")
    return found


def _describe_sandbox(sandbox: SandboxGrant | None) -> str:
    if sandbox is None:
        return "no longer sandboxed"
    grants = [name for name, granted in sandbox._asdict().items() if granted]
    return f"sandboxed, with {' and '.join(grants)}" if grants else "sandboxed"


def _own_config(skill: Installed) -> dict[str, object]:
    return {key: value for key, value in skill.config.items() if key not in skill.hermes_keys}
