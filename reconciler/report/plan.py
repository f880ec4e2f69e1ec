"""A plan, or what an apply did, as text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never

from reconciler.app.requests import Outcome
from reconciler.kinds.registry import KINDS, value_kind
from reconciler.model.address import SKILL, Address, label_of
from reconciler.model.differences import shown_field_changes
from reconciler.model.gated import GATED
from reconciler.model.inventory import Inventory
from reconciler.model.text import count
from reconciler.model.tree import short
from reconciler.plan.changes import (
    POLICY,
    VAULT,
    Action,
    Change,
    Plan,
    TreeChange,
    ValueChange,
    VaultChange,
    address_of,
)
from reconciler.plan.kind import About
from reconciler.report.errors import fault_lines
from reconciler.report.lines import Line, Tone, column_width
from reconciler.report.parts import (
    count_skills,
    count_unmanaged,
    diff_lines,
    file_lines,
    heading_for,
    hold_lines,
    licence_text,
    section,
    show_path,
    show_revision,
    table,
    warning_lines,
)


class _Mark(NamedTuple):
    sign: str
    tone: Tone
    done: str


_MARKS: dict[Action, _Mark] = {
    "create": _Mark("+", "good", "created"),
    "adopt": _Mark("=", "good", "adopted"),
    "update": _Mark("~", "change", "updated"),
    "repair": _Mark("!", "warning", "repaired"),
    "remove": _Mark("-", "bad", "removed"),
}
_RESCUED = "kept in rescue/"
_OF_THE_STORE = (
    About(name=POLICY, heading="Rules for dispatch and workers"),
    About(name=VAULT, heading="Vault", follows=SKILL, noun=("vault entry", "vault entries")),
)


def outcome_lines(outcome: Outcome, title: str) -> Iterator[Line]:
    plan, listed = outcome.plan, _worth_listing(outcome.changes)
    revision = f", revision {show_revision(outcome.revision)}" if outcome.revision else ""
    yield Line(f"{title} for {outcome.host} ({show_path(outcome.home.root)}){revision}", "heading")
    yield from section("Revocations", _revocation_lines(plan))
    for target in plan.targets.values():
        for about in _abouts().values():
            changes = [change for change in listed if (change.target, change.kind) == (target.name, about.name)]
            yield from section(heading_for(about, target), _change_lines(filter(_says_more, changes), outcome))
    yield from section("Skipped", table([(label_of(skip.name, skip.target), skip.reason) for skip in plan.skipped]))
    yield from section("Held", hold_lines(plan.held, outcome.diffs))
    yield from section("Rescued", table([(name, show_path(path)) for name, path in outcome.rescued]))
    yield from warning_lines(outcome.warnings)
    if faults := (*outcome.faults, *outcome.degraded):
        yield from (Line(), *fault_lines(faults))
    yield from (Line(), *_restart_lines(outcome, listed), _tally(outcome, listed), *_advice(outcome, listed))


def trouble_lines(outcome: Outcome) -> Iterator[Line]:
    """All that needs a person, for a job whose report nobody reads."""
    yield from hold_lines(outcome.plan.held)
    yield from (Line(f"warning: {warning}", "warning") for warning in outcome.warnings)
    yield from fault_lines((*outcome.faults, *outcome.degraded))


def value_summary(change: ValueChange) -> str:
    if change.kind == POLICY:
        return shown_field_changes(change.before, change.after)
    return value_kind(change.kind).describe(change)


def _abouts() -> dict[str, About]:
    """In the order of the report: what is only counted beside its skill comes last."""
    abouts = [kind.about for kind in KINDS]
    listed, counted = [a for a in abouts if not a.noun], [a for a in abouts if a.noun]
    return {about.name: about for about in (*listed, *_OF_THE_STORE, *counted)}


def _worth_listing(changes: Sequence[Change]) -> list[Change]:
    """A vault entry, a pin or a manifest line is only counted when its skill changes too."""
    abouts = _abouts()
    changed = set(map(address_of, changes))
    changed_anywhere = {address_of(change).full_name for change in changes if isinstance(change, TreeChange)}

    def only_follows(change: Change) -> bool:
        about = abouts[change.kind]  # a kind that is not known is never passed over
        if change.kind == VAULT:
            return change.name in changed_anywhere
        return bool(about.noun) and Address(change.target, about.follows or "", change.name) in changed

    return [change for change in changes if not only_follows(change)]


def _revocation_lines(plan: Plan) -> Iterator[Line]:
    for entry, reason in plan.revoked.items():
        yield Line(f"  x {entry}  revoked: {reason}" if reason else f"  x {entry}  revoked", "bad")
    for entry in plan.lifted:
        yield Line(f"  ! {entry}  revocation lifted", "bad")


def _says_more(change: Change) -> bool:
    """A change to the policy that only revokes or lifts has been shown under Revocations."""
    if not isinstance(change, ValueChange) or (change.kind, change.name) != (POLICY, "policy"):
        return True
    return bool((change.before or {}) | {"revoked": None} != change.after | {"revoked": None})


def _change_lines(listed: Iterable[Change], outcome: Outcome) -> Iterator[Line]:
    changes, diffs = list(listed), outcome.diffs
    width = column_width(change.name for change in changes)
    for change in changes:
        mark, label = _MARKS[change.action], address_of(change).full_label
        yield Line(f"  {mark.sign} {change.name:<{width}}  {_describe(change, outcome.plan)}".rstrip(), mark.tone)
        if label in diffs and not isinstance(change, VaultChange):
            yield from diff_lines(diffs[label])
        elif isinstance(change, TreeChange) and change.source and change.after:
            yield from file_lines(change.files)


def _describe(change: Change, plan: Plan) -> str:
    match change:
        case TreeChange(action="create", after=after) if after:
            place = f", in {after.folder.rpartition('/')[0]}/" if "/" in after.folder else ""
            licence = f", {licence_text(plan.licences[after.digest])}" if after.digest in plan.licences else ""
            return f"{change.reason}, {count(len(change.files), 'file')}{place}{licence}"
        case TreeChange():
            return f"{change.reason}; {_RESCUED}" if change.rescue or change.displaces else change.reason
        case VaultChange():
            return f"{short(change.digest)}, {change.reason}"
        case ValueChange():
            return "; ".join(filter(None, (change.reason, value_summary(change), _RESCUED if change.rescue else "")))
        case _:
            assert_never(change)


def _tally(outcome: Outcome, listed: Sequence[Change]) -> Line:
    troubles = [f"{len(outcome.plan.held):,} held"] if outcome.plan.held else []
    if errors := len(outcome.faults) + len(outcome.degraded):
        troubles.append(count(errors, "error"))
    unmanaged = f" Unmanaged: {count_unmanaged(outcome.plan.unmanaged)}." if outcome.plan.unmanaged else ""
    if troubles and not listed:
        return Line(f"No changes; {', '.join(troubles)}.{unmanaged}", "heading")
    if not listed:
        verified = f"{_count_declared(outcome.plan.result)}, every byte verified"
        if unmanaged:
            return Line(f"No changes to what is declared: {verified}.{unmanaged}", "heading")
        return Line(f"No changes. The host matches the desired state: {verified}.", "good")

    actions = Counter(change.action for change in [*filter(_says_more, listed)] or listed)
    words = {action: mark.done if outcome.applied else f"to {action}" for action, mark in _MARKS.items()}
    parts = [f"{actions[action]:,} {word}" for action, word in words.items() if actions[action]]
    text = f"{'Applied' if outcome.applied else 'Plan'}: {', '.join(parts + troubles)}."
    if followers := Counter(c.kind for c in outcome.changes) - Counter(c.kind for c in listed):
        counts = (count(number, *_abouts()[kind].noun or (kind,)) for kind, number in followers.items())
        only_skills = all(change.kind == SKILL for change in listed if isinstance(change, TreeChange))
        text += f" Also changed with {'the skills' if only_skills else 'them'}: {', '.join(counts)}."
    return Line(text + unmanaged, "heading")


def _count_declared(inventory: Inventory) -> str:
    addresses = (*inventory.trees, *inventory.values)
    names = {kind: {at.name for at in addresses if at.kind == kind} for kind in GATED if kind != SKILL}
    others = [count(len(names[kind]), GATED[kind].noun) for kind in names if names[kind]]
    return ", ".join([count_skills(inventory, "skill"), *others])


def needs_restart(change: Change) -> bool:
    """Whether an agent that is running goes on as before."""
    if isinstance(change, ValueChange) and change.kind != POLICY and value_kind(change.kind).is_live(change):
        return False
    return _abouts()[change.kind].needs_restart


def _restart_lines(outcome: Outcome, listed: Sequence[Change]) -> Iterator[Line]:
    """Skills, which may be hundreds, are only counted."""
    by_agent = defaultdict(list)
    for change in filter(needs_restart, listed):
        by_agent[outcome.plan.targets[change.target].agent.process].append(address_of(change))
    for process, addresses in by_agent.items():
        skills = sum(address.kind == SKILL for address in addresses)
        names = [address.full_label for address in addresses if address.kind != SKILL]
        names += [count(skills, "skill")] if skills else []
        yield Line(f"A running {process} needs a restart for: {', '.join(names)}.")


def _advice(outcome: Outcome, listed: Sequence[Change]) -> Iterator[Line]:
    plan = outcome.plan
    if outcome.swept:
        verb = "Swept" if outcome.applied else "Apply also sweeps"
        yield Line(f"{verb} away {count(len(outcome.swept), 'stray bytecode file')}.")
    if outcome.faults:
        yield Line("Only revocations go ahead until the errors above are corrected.")
    if not outcome.applied and listed and not plan.is_refused:
        yield Line(f"Nothing was changed. To make exactly these changes: --apply --expect {plan.id}")
