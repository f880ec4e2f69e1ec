"""A worker's definition, in the registry of the Hermes home or profile whose gateway runs it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reconciler.hermes import workers
from reconciler.hermes.home import Home
from reconciler.model.address import HOME, SKILL
from reconciler.model.differences import field_changes, shown_field_changes
from reconciler.model.inventory import Values
from reconciler.model.spec import Desired
from reconciler.model.text import some
from reconciler.model.trust import Narrows, TrustChange, falls, harmless, rises, shown, shrinks, verb_for
from reconciler.model.worker import Worker
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Declaration, Scene, ValueKind
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import keep_displaced, plan_declared
from reconciler.storage.records import DamagedError

_REACH = ("artifact_only", "read_roots", "workspace")
_NARROWS: Mapping[str, Narrows] = {
    **dict.fromkeys(("toolsets", "skills", "write_roots", "read_roots", "approve_commands"), shrinks),
    **dict.fromkeys(("max_turns", "timeout", "execution_required"), falls),
    **dict.fromkeys(("auto_revert", "firewall"), rises),
    "preset": harmless,  # what it grants shows in `toolsets` and `write_roots`
    "persistent_transport": harmless,
    "deny_write_roots": lambda before, after: shrinks(after, before),
    "scope_ignore": lambda before, after: shrinks(before or (), after or ()),
    "max_tokens": lambda before, after: after is not None and (before is None or after < before),
    "groups": lambda before, after: shrinks(before or None, after or None),
    "search_policy": lambda before, after: _REACH.index(after) < _REACH.index(before),
    "judgment_mode": lambda _, after: after == "manager",
}
_MEANING_OF_NONE = {"write_roots": "the whole workspace", "read_roots": "the whole workspace", "targets": HOME}


def _declared(desired: Desired) -> Iterator[Declaration]:
    for name, worker in desired.workers.items():
        yield Declaration(name, worker.to_data(), worker.groups, [worker.target], ("workers", name))


def _registry(target: Target) -> tuple[Home, str | None]:
    return Home(target.home), None if target.name == HOME else target.root.name


def _read(target: Target, _known: Known) -> Reading:
    try:
        registered = workers.read_workers(*_registry(target))
    except DamagedError:
        file = workers.registry_file(*_registry(target))
        return Reading({}, (f"{file} is damaged; apply rescues it and writes it again",))
    return Reading({name: worker.to_data() for name, worker in registered.items()})


def _plan(scene: Scene) -> Decided:
    decided, warnings = plan_declared(scene), []
    skills = scene.after.trees_on(scene.target.name, SKILL)
    for name, worker in sorted(decided.owned.items()):
        if absent := [skill for skill in worker["skills"] if skill not in skills]:
            warnings.append(f"worker {name} names {some(absent)}, which this host will not have")
        if worker["firewall"] and "delegation" in worker["toolsets"]:
            remedy = "give it a preset without `delegation`, or no firewall"
            warnings.append(f"worker {name} cannot delegate, since its firewall refuses delegate_task; {remedy}")
    return decided._replace(warnings=warnings)


def _write(target: Target, changes: Sequence[ValueChange], _owned: Values, rescue: Rescuer) -> None:
    home, profile = _registry(target)
    try:
        registered = workers.read_workers(home, profile)
    except DamagedError:
        rescue.keep_file(workers.registry_file(home, profile))
        registered = {}
    for change in changes:
        if old := registered.pop(change.name, None):
            keep_displaced(change, old.to_data(), rescue)
        if change.after is not None:
            registered[change.name] = Worker.from_data(change.name, change.after)
    workers.write_workers(home, registered, profile)


def _describe(change: ValueChange) -> str:
    if change.after is None:
        return ""
    if change.before in (None, change.after):
        return str(change.after["role"] or change.after["preset"] or ", ".join(change.after["toolsets"]))
    return shown_field_changes(change.before, change.after)


def _trust_changes(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for name, new in after.workers.items():
        subject, old = f"workers.{name}", before.workers.get(name)
        if old is None:
            yield TrustChange(subject, "new worker", True, after=_rights(new))
        elif old != new:
            for field, then, now in field_changes(old.to_data(), new.to_data()):
                verb, widens = verb_for(_NARROWS.get(field), then, now, wider="widened", narrower="narrowed")
                yield TrustChange(subject, f"{field} {verb}", widens, _shown(field, then), _shown(field, now))
    for name in sorted(before.workers.keys() - after.workers.keys()):
        yield TrustChange(f"workers.{name}", "worker removed", False)


def _shown(field: str, value: Any) -> str | None:
    return _MEANING_OF_NONE.get(field) if value is None else shown(value)


def _rights(worker: Worker) -> str:
    """Its tools, where it writes, and every field that is not the default, but for the free text."""
    default = Worker.from_data(worker.id, {}).to_data()
    return "; ".join(
        f"{field}: {_shown(field, value)}"
        for field, value in worker.to_data().items()
        if field in ("toolsets", "write_roots") or (field != "role" and value not in (default.get(field), None))
    )


WORKER = ValueKind(
    about=About(name="worker", heading="Workers", section="workers", agents=["hermes"]),
    declared=_declared,
    read=_read,
    plan=_plan,
    write=_write,
    summary=lambda worker: worker["role"],
    describe=_describe,
    trust_changes=_trust_changes,
)
