"""Reading every declared skill afresh, and putting it before the gate."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from reconciler.desired.state import State
from reconciler.host.profiles import in_batches, profiles
from reconciler.model.errors import DegradedError, InputError, Place, ReconcilerError
from reconciler.model.findings import Audit, Verdict, worst
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired, Skill, Waiver
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Candidate, Profile, declared
from reconciler.plan.gate import REVOKED, Decision, Subject, gate
from reconciler.review.base import Base
from reconciler.review.pins import forgeries, fresh_pins, lock_places, outdated_verdict, rewrites
from reconciler.review.results import Held, Judged, Objections
from reconciler.sources.mirror import Mirrors


class Examined(NamedTuple):
    judged: Judged
    pin: Pin | None
    tree: Tree
    audit: Audit
    candidate: Candidate


class Examiner:
    """Goes through the skills a batch at a time. What is wrong goes to `found`."""

    def __init__(
        self, state: State, base: Base | None, mirrors: Mirrors, ask_model: Callable[[Tree], Verdict], found: Objections
    ) -> None:
        self._state, self._base, self._mirrors, self._found = state, base, mirrors, found
        self._ask_model = ask_model if state.desired.policy.llm_review else None
        self._lock_places = lock_places(state)

    def examine(self) -> Iterator[Examined]:
        for batch in in_batches(self._read_all(), lambda read: read[2]):
            for (skill, pin, tree), profile in zip(batch, profiles([read[2] for read in batch]), strict=True):
                yield self._judge(skill, pin, tree, profile)

    def _read_all(self) -> Iterator[tuple[Skill, Pin | None, Tree]]:
        desired = self._state.desired
        pins = fresh_pins(self._state, self._base, self._lock_places, self._found)
        for name, skill in desired.skills.items():
            pin = pins.get(name)
            try:
                if skill.local:
                    yield skill, None, self._state.local_tree(skill)
                elif pin and desired.policy.revokes(name, pin.digest):
                    self._hold(_revoked(name))  # revoked content is not even fetched
                elif pin:
                    mirror = self._mirrors.of(pin.url)
                    mirror.tip(pin.ref)  # or an earlier fetch could vouch for a commit that the ref has lost
                    yield skill, pin, mirror.tree(name, pin.origin, pin.ref, pin.exclude)
            except ReconcilerError as error:
                self._unreadable(skill, error)

    def _unreadable(self, skill: Skill, error: ReconcilerError) -> None:
        fault = error.faults[0]
        # A repository that a lock pins did exist, so its absence is an outage.
        if isinstance(error, DegradedError) or error.code == "no_repository":
            place = self._state.desired.places.get(f"indexes/{skill.index_name}")
            self._found.unchecked.append(fault._replace(place=fault.place or place))
        elif skill.local:
            self._found.errors += error.faults
        elif error.code == "no_ref":
            self._hold(Held(skill.name, "bad_revision", fault.message, None, "Correct `ref`, and lock again."))
        elif error.code == "bad_revision":
            advice = "The ref was moved, or the commit is a fork's. Pin the skill again."
            self._hold(Held(skill.name, "bad_revision", fault.message, "update", advice))
        else:
            advice = "Pin the skill again. If one of its files is refused, drop that with `exclude` first."
            self._hold(Held(skill.name, "blocked", fault.message, "update", advice))

    def _judge(self, skill: Skill, pin: Pin | None, tree: Tree, profile: Profile) -> Examined:
        name, desired, verdict = skill.name, self._state.desired, profile.audit.verdict
        old = self._base.by_digest.get(tree.digest) if self._base else None
        place = self._place(name)
        if pin:
            self._hold(*forgeries(name, pin, tree.digest, profile.name, verdict))
            self._hold(*(rewrites(name, pin, old, verdict) if old else ()))
            self._found.warnings += outdated_verdict(name, pin, verdict, place)
        recorded = worst(each.llm_verdict for each in (pin, old) if each)
        subject = Subject(name, tree.digest, pin.url if pin else None, profile.audit, recorded)
        decision = gate(subject, desired)
        if decision.outcome != "blocked" and self._needs_model(skill, tree, old):
            decision = gate(subject._replace(llm_verdict=worst([recorded, self._opinion(tree)])), desired)
        self._hold(*_gate_holds(skill, decision, desired))
        try:
            candidate = declared(skill, pin, tree, profile, desired)
        except InputError as error:
            self._found.errors += error.faults
            candidate = declared(skill._replace(config={}), pin, tree, profile, desired)
        folder = self._state.folder.label(skill.local) if skill.local else None
        return Examined(Judged(skill, tree.digest, decision, place, folder), pin, tree, profile.audit, candidate)

    def _needs_model(self, skill: Skill, tree: Tree, old: Pin | None) -> bool:
        """A verdict that the pull request itself brings is only its author's word."""
        if self._ask_model is None or (old and old.llm_verdict):
            return False
        before = self._base.desired.skills.get(skill.name) if self._base else None
        if self._base and before and before.local and self._base.desired.policy.llm_review:
            try:
                return self._base.tree(skill.name, self._mirrors).digest != tree.digest
            except ReconcilerError:
                return True
        return True

    def _opinion(self, tree: Tree) -> Verdict | None:
        try:
            return self._ask_model(tree) if self._ask_model else None
        except ReconcilerError as error:
            self._found.record(error)
            self._ask_model = None  # every other skill would wait for the same failure
            return None

    def _place(self, name: str) -> Place | None:
        return self._lock_places.get(name) or self._state.desired.places.get(f"skills/{name}")

    def _hold(self, *holds: Held) -> None:
        self._found.held += [held._replace(place=self._place(held.name)) for held in holds]


def _gate_holds(skill: Skill, decision: Decision, desired: Desired) -> Iterator[Held]:
    name, reason = skill.name, decision.reason
    failing = tuple(dict.fromkeys(Waiver(f.rule, f.file) for f in decision.findings if f.severity == "FAIL"))
    if decision.revoked:
        yield _revoked(name)
    elif decision.outcome == "awaiting_approval":
        yield Held(name, "awaiting_approval", reason, "approve", "Read it, then approve this exact content.")
    elif decision.outcome == "blocked" and failing and desired.policy.allow_waivers:
        advice = "Take the skill out, unless you have read each finding and it is mistaken. Then waive them."
        yield Held(name, "blocked", reason, "approve", advice, waive=failing)
    elif decision.outcome == "blocked":
        other_way = "Correct its files" if skill.local else "Drop the file with `exclude`"
        advice = f"No approval lifts a FAIL. {f'{other_way}, or take' if failing else 'Take'} the skill out."
        yield Held(name, "blocked", reason, "remove", advice)


def _revoked(name: str) -> Held:
    return Held(name, "blocked", REVOKED, "remove", "Hosts drop it at once. Take its declaration out too.")
