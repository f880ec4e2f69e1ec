"""What a pull request does to each resource: its settings, commits, findings, capabilities and content."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from reconciler.desired.state import State
from reconciler.host.inspections import inspect_all
from reconciler.kinds.registry import as_shown, gating_of
from reconciler.kinds.skill.projection import is_code
from reconciler.model import limits
from reconciler.model.differences import FieldChange, field_changes, file_diff
from reconciler.model.errors import Fault, ReconcilerError
from reconciler.model.findings import Audit, Capabilities, Finding, new_since
from reconciler.model.gated import kind_of
from reconciler.model.lock import Pin
from reconciler.model.tree import Tree, compare
from reconciler.review.base import Base
from reconciler.review.results import FileDiff, Objections, SkillChange
from reconciler.review.skills import Reviewed
from reconciler.sources.registry import Sources

_DIFF_BYTES = 8 * limits.MIB  # kept for the whole report, however many skills change
_NOTHING = Tree(())


class Differ:
    """With `diff_of`, only those skills get the lines of their diffs, and get all of them."""

    def __init__(self, state: State, base: Base, sources: Sources, diff_of: Collection[str], found: Objections) -> None:
        self._state, self._base, self._sources, self._found = state, base, sources, found
        self._diff_of, self._room = diff_of, _DIFF_BYTES

    def of_content(self, new: Reviewed) -> SkillChange | None:
        name = new.judged.skill.name
        old_pin = self._base.pin(name)
        old = new.tree if old_pin and old_pin.digest == new.tree.digest else self._old_tree(name)
        change = self._outline(name)
        if old.digest == new.tree.digest and change.action != "added":
            return change if change.settings or change.pin != change.previous else None
        rules = self._base.desired.rules
        before = inspect_all([old], kind=kind_of(name), rules=rules)[0].whole_audit if old.files else Audit()
        if old_pin and new.pin and old_pin.url == new.pin.url and (history := self._sources.of_pin(old_pin).history):
            with suppress(ReconcilerError):  # the old commit is gone, and the diff says what matters
                change = change._replace(history=history.between(old_pin, new.pin))
        return change._replace(
            action="added" if change.action == "added" else "updated",
            findings=_new_findings(before, new),
            capabilities=Capabilities(
                *(
                    tuple(sorted(set(now) - set(then)))
                    for then, now in zip(before.capabilities, new.audit.capabilities, strict=True)
                )
            ),
            files=list(self._files(name, old, new.tree)),
            licence=new.candidate.licence,
        )

    def of_the_rest(self, examined: Collection[str]) -> Iterator[SkillChange]:
        """Skills that were taken out, and changed ones whose content could not be read."""
        for name in self._base.desired.resources.keys() - self._state.desired.resources.keys():
            yield SkillChange(name, "removed", previous=self._base.pin(name))
        for name in self._state.desired.resources.keys() - examined:
            change = self._outline(name)
            if change.action == "added" or (change.settings and _digest(change.pin) == _digest(change.previous)):
                yield change
            elif change.pin != change.previous:
                yield change._replace(action="updated")

    def _outline(self, name: str) -> SkillChange:
        pin = self._state.lock.get(name) if self._state.desired.resources[name].index_name else None
        if name not in self._base.desired.resources:
            return SkillChange(name, "added", pin, settings=self._added_settings(name))
        before, after = (desired.entry_of(name) for desired in (self._base.desired, self._state.desired))
        before, after = _beside_content(name, before), _beside_content(name, after)
        settings = field_changes(before, after) if before != after else ()
        return SkillChange(name, "reconfigured", pin, self._base.pin(name), settings)

    def _added_settings(self, name: str) -> list[FieldChange]:
        entry = _beside_content(name, self._state.desired.entry_of(name))
        return [FieldChange(key, None, entry[key]) for key in sorted(entry.keys() - {"index", "local"})]

    def _old_tree(self, name: str) -> Tree:
        if name not in self._base.desired.resources:
            return _NOTHING
        try:
            return self._base.tree(name, self._sources)
        except ReconcilerError as error:
            message = f"the base's version of '{name}' cannot be read, so all of it is shown as new: {error}"
            self._found.warnings.append(Fault("base_content_gone", message))
            return _NOTHING

    def _files(self, name: str, old: Tree, new: Tree) -> Iterator[FileDiff]:
        changes = compare(old.listing, new.listing)
        old, new = as_shown(kind_of(name), old), as_shown(kind_of(name), new)
        for path, change in changes:
            before, after = old.get(path), new.get(path)
            code = any(is_code(file) for file in (before, after) if file)
            wanted = name in self._diff_of if self._diff_of else self._room > 0
            lines = file_diff(path, before, after) if wanted else None
            size = sum(len(line) + 64 for line in lines or ())  # a string costs more than its characters
            if size > self._room and not self._diff_of:
                lines, size = None, size // 100  # the work counts too, so that a full report stops diffing
            self._room -= size
            yield FileDiff(path, change, code, lines)


def _beside_content(name: str, entry: Mapping[str, Any]) -> Mapping[str, Any]:
    """The other keys of a value are its content, which has a diff."""
    return {key: value for key, value in entry.items() if key in ("groups", "targets") or not gating_of(kind_of(name))}


def _digest(pin: Pin | None) -> str | None:
    return pin.digest if pin else None


def _new_findings(before: Audit, new: Reviewed) -> tuple[Finding, ...]:
    """With their severity after waivers."""
    pairs = zip(new.audit.findings, new.judged.decision.findings, strict=True)
    fresh = new_since(before.findings, new.audit.findings)
    return tuple(sorted((judged for found, judged in pairs if found in fresh), key=lambda f: f.severity != "FAIL"))
