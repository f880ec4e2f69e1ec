"""Reading the declared resources afresh, and putting them before the gate."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from reconciler.desired.lockfile import stale_server_fault
from reconciler.desired.state import State
from reconciler.host.intake import examine
from reconciler.kinds.drafts import draft, tree_draft
from reconciler.kinds.registry import gating_of
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import DegradedError, Fault, InputError, Place, ReconcilerError
from reconciler.model.findings import Audit, Verdict
from reconciler.model.gated import GATED, entry_path
from reconciler.model.lock import Lock, Pin
from reconciler.model.settings import check_values
from reconciler.model.spec import Desired, Resource, Waiver
from reconciler.model.tree import SKILL_FILE, File, Tree
from reconciler.model.trust import TrustChange
from reconciler.plan.candidates import Candidate, Content, Examined
from reconciler.plan.gate import REVOKED, Decision, revoked_error
from reconciler.review.base import Base
from reconciler.review.on_trust import may_clash_anew, taken_on_trust
from reconciler.review.origins import Origins
from reconciler.review.pins import forgeries, fresh_pins, lock_places, outdated_verdict, rewrites
from reconciler.review.results import Judged, Objection, Objections
from reconciler.sources.registry import Sources


class Reviewed(NamedTuple):
    judged: Judged
    pin: Pin | None
    tree: Tree
    audit: Audit
    candidate: Candidate


class Reviewer:
    """Goes through the skills a batch at a time. What is wrong goes to `found`."""

    def __init__(
        self,
        state: State,
        base: Base | None,
        sources: Sources,
        ask_model: Callable[[Tree], Verdict],
        found: Objections,
        asked_for: Collection[str],
        settled: Collection[str],
    ) -> None:
        """What is `asked_for` is never taken on trust, and what is `settled` is not judged again."""
        self._state, self._base, self._sources, self._found = state, base, sources, found
        self._ask_model = ask_model if state.desired.policy.llm_review else None
        self._lock_places, self._origins = lock_places(state), Origins(state, base, sources, found)
        self._pins = fresh_pins(state, base, self._lock_places, found)
        self._settled, self._pins = settled, {name: pin for name, pin in self._pins.items() if name not in settled}
        decisions = taken_on_trust(state, base, self._pins, asked_for) if base else {}
        self.trusted = {
            name: Judged(state.desired.resources[name], self._pins[name].digest, decision, self._place(name), None)
            for name, decision in decisions.items()
        }

    def review(self) -> Iterator[Reviewed]:
        desired = self._state.desired
        pins = {name: pin for name, pin in self._pins.items() if name not in self.trusted}
        self._origins.verify_copies(self._pins)
        self._origins.fetch({name: pin for name, pin in pins.items() if not desired.policy.revokes(name, pin.digest)})
        resources = [resource for resource in desired.resources.values() if self._has_content(resource, pins)]
        for resource, examined in examine(
            resources, lambda resource: self._fetch(resource, pins), desired, self._opinion
        ):
            if isinstance(examined, ReconcilerError):
                self._unreadable(resource, examined)
            else:
                yield self._judge(resource, examined)
        self._origins.report()

    def unproven(self) -> Iterator[TrustChange]:
        """After `review`. An outage can be faked, as with a repository that does not exist."""
        for name in self._origins.unproven_arrivals:
            claim = f"{self._pins[name].url}, tier {self._state.desired.tier_of(self._pins[name].url).name}"
            yield TrustChange(
                ".".join(entry_path(name)), "vendored with an unproven origin", True, None, claim, self._place(name)
            )

    def known_of_the_trusted(self) -> Iterator[tuple[Resource, Tree]]:
        """For the names that they claim: their files where the state or the cache has them, else a bare SKILL.md."""
        may_clash = self._base is not None and may_clash_anew(self._state, self._base)
        with self._state.sources(offline=True) as cache:
            for name, judged in self.trusted.items():
                tree = Tree([File(SKILL_FILE, False, b"")])
                with contextlib.suppress(ReconcilerError):
                    tree = cache.tree_of(name, self._pins[name]) if may_clash else tree
                yield judged.skill, tree

    def _has_content(self, resource: Resource, pins: Lock) -> bool:
        """A stale pin has been reported."""
        if resource.name in self._settled:
            return False
        if resource.kind == MCP_SERVER:
            return not stale_server_fault(self._state.desired, resource.name, self._state.servers)
        return not resource.index_name or resource.name in pins

    def _fetch(self, resource: Resource, pins: Lock) -> Content:
        pin = pins.get(resource.name)
        if pin is None:
            tree = self._state.local_tree(resource)
        elif self._state.desired.policy.revokes(resource.name, pin.digest):
            raise revoked_error(resource.name)  # revoked content is not even fetched
        else:
            tree = self._origins.tree(resource.name, pin)
        old = self._base_pin(tree)
        return Content(resource.name, tree, pin, llm_verdict=old.llm_verdict if old else None)

    def _base_pin(self, tree: Tree) -> Pin | None:
        return self._base.by_digest.get(tree.digest) if self._base else None

    def _unreadable(self, resource: Resource, error: ReconcilerError) -> None:
        fault = error.faults[0]
        if error.code == "revoked":
            self._hold(_revoked(resource.name))
        elif isinstance(error, DegradedError):
            place = self._state.desired.places.get(f"indexes/{resource.index_name}")
            self._found.unchecked.append(fault._replace(place=fault.place or place))
        elif not resource.index_name:
            self._found.errors += error.faults
        elif error.code == "no_ref":
            self._hold(Objection(resource.name, "bad_revision", fault.message, None, "Correct `ref`, and lock again."))
        elif error.code == "not_served":
            self._hold(Objection(resource.name, "bad_revision", fault.message, "update", "Pin what it serves now."))
        elif error.code == "bad_revision":
            advice = "The ref was moved, or the commit is a fork's. Pin the skill again."
            self._hold(Objection(resource.name, "bad_revision", fault.message, "update", advice))
        else:
            advice = "Pin the skill again. If one of its files is refused, drop that with `exclude` first."
            self._hold(Objection(resource.name, "blocked", fault.message, "update", advice))

    def _judge(self, resource: Resource, examined: Examined) -> Reviewed:
        content, inspection, decision = examined
        name, desired, verdict = resource.name, self._state.desired, inspection.audit.verdict
        pin, tree, place = content.pin, content.tree, self._place(name)
        if pin:
            self._hold(*forgeries(name, pin, tree.digest, inspection.name, verdict))
            if old := self._base_pin(tree):
                self._hold(*rewrites(name, pin, old, verdict))
            self._found.warnings += outdated_verdict(name, pin, verdict, place)
        self._hold(*_gate_holds(resource, decision, desired))
        try:
            check_values(name, resource.config, inspection.settings, desired.places, inspection.frontmatter_problem)
        except InputError as error:
            self._found.errors += error.faults
            candidate = tree_draft(resource._replace(config={}), examined, desired)
        else:
            candidate = draft(resource, examined, desired, self._state.content_of)
        if self._base_pin(tree) is None and not self._is_base_content(content):
            self._found.warnings += [Fault("gap", f"{name}: {gap}", "", place) for gap in candidate.gaps]
        folder = self._state.label(resource.local) if resource.local and not gating_of(resource.kind) else None
        return Reviewed(
            Judged(resource, tree.digest, decision, place, folder), pin, tree, inspection.whole_audit, candidate
        )

    def _opinion(self, examined: Examined) -> Verdict | None:
        if self._ask_model is None or self._base_has_opinion(examined.content):
            return None
        try:
            return self._ask_model(examined.content.tree)
        except ReconcilerError as error:
            self._found.record(error)
            self._ask_model = None  # every other skill would wait for the same failure
            return None

    def _base_has_opinion(self, content: Content) -> bool:
        """A verdict that the pull request itself brings is only its author's word."""
        if self._base is None:
            return False
        old = self._base_pin(content.tree)
        if old and old.llm_verdict:
            return True
        return self._base.desired.policy.llm_review and self._is_base_content(content)

    def _is_base_content(self, content: Content) -> bool:
        """Whether the base has it as its own, from no index."""
        before = self._base.desired.resources.get(content.name) if self._base else None
        if not (self._base and before) or before.index_name:
            return False
        try:
            return self._base.tree(content.name, self._sources).digest == content.tree.digest
        except ReconcilerError:
            return False

    def _place(self, name: str) -> Place | None:
        return self._lock_places.get(name) or self._state.desired.place_of(name)

    def _hold(self, *holds: Objection) -> None:
        self._found.held += [held._replace(place=self._place(held.name)) for held in holds]


def _gate_holds(resource: Resource, decision: Decision, desired: Desired) -> Iterator[Objection]:
    name, reason, noun = resource.name, decision.reason, GATED[resource.kind].noun
    failing = tuple(dict.fromkeys(Waiver(f.rule, f.file) for f in decision.findings if f.severity == "FAIL"))
    if decision.revoked:
        yield _revoked(name)
    elif decision.outcome == "awaiting_approval":
        yield Objection(name, "awaiting_approval", reason, "approve", "Read it, then approve this exact content.")
    elif decision.outcome == "blocked" and failing and desired.policy.allow_waivers:
        advice = f"Take the {noun} out, unless you have read each finding and it is mistaken. Then waive them."
        yield Objection(name, "blocked", reason, "approve", advice, waive=failing)
    elif decision.outcome == "blocked":
        other_way = "Correct it" if not resource.index_name else "Drop the file with `exclude`"
        advice = f"No approval lifts a FAIL. {f'{other_way}, or take' if failing else 'Take'} the {noun} out."
        yield Objection(name, "blocked", reason, "remove", advice)


def _revoked(name: str) -> Objection:
    return Objection(name, "blocked", REVOKED, "remove", "Hosts drop it at once. Take its declaration out too.")
