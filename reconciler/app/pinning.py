"""Turning a declared skill into a pin: find it upstream, digest it, and put it before the gate."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reconciler.audit import ruleset
from reconciler.host.profiles import profiles
from reconciler.model.errors import DegradedError, InputError, ReconcilerError, RefusedError
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired, Skill
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Candidate, declared
from reconciler.sources.index import Found, choose, find_skills
from reconciler.sources.mirror import Mirror, Mirrors


class Fetched(NamedTuple):
    skill: Skill
    pin: Pin  # without a verdict yet
    tree: Tree


class Pinner:
    def __init__(self, desired: Desired, mirrors: Mirrors) -> None:
        self._desired, self._mirrors = desired, mirrors
        self._listings: dict[tuple[str, str, str], Mapping[str, Sequence[Found]]] = {}

    def available(self, skill: Skill) -> Mapping[str, Sequence[Found]]:
        """All that is offered where `skill` would be looked for."""
        mirror, ref = self._source(skill)
        return mirror.healing(lambda: self._listing(skill, mirror.tip(ref)))

    def newest(self, skill: Skill, old: Pin | None = None) -> Fetched:
        """The skill at the tip of its ref. Content that did not change keeps its pin."""
        mirror, ref = self._source(skill)
        fetched = mirror.healing(lambda: self._at(skill, mirror.tip(ref), old))
        new = fetched.pin
        if old is None or old.digest != new.digest:
            return fetched
        same_place = (old.url, old.path, set(old.exclude)) == (new.url, new.path, set(new.exclude))
        if same_place and mirror.is_ancestor(old.commit, new.commit):
            return fetched._replace(pin=old._replace(ref=ref))
        return fetched._replace(pin=new._replace(llm_verdict=old.llm_verdict))

    def in_place(self, skill: Skill, old: Pin) -> Fetched:
        """The skill at the commit that it is pinned to, whatever else the lock says of it."""
        mirror, ref = self._source(skill)
        mirror.require(old.commit, ref)
        fetched = mirror.healing(lambda: self._at(skill, old.commit, old))
        if fetched.pin.digest == old.digest:
            return fetched._replace(pin=old._replace(path=fetched.pin.path, exclude=skill.exclude))
        return fetched

    def pinned(self, skill: Skill, pin: Pin) -> Fetched:
        """The skill exactly where the lock has it, with the digest that it really has."""
        tree = self._mirrors.of(pin.url).tree(skill.name, pin.origin, pin.ref, pin.exclude)
        if tree.digest == pin.digest:
            return Fetched(skill, pin, tree)
        return Fetched(skill, pin._replace(digest=tree.digest, llm_verdict=None), tree)

    def _source(self, skill: Skill) -> tuple[Mirror, str | None]:
        url, ref = self._desired.source_of(skill)
        return self._mirrors.of(url), ref

    def _listing(self, skill: Skill, commit: str) -> Mapping[str, Sequence[Found]]:
        mirror, _ = self._source(skill)
        path = skill.path or self._desired.indexes[skill.index_name or ""].path
        key = (mirror.url, commit, path)
        if key not in self._listings:
            self._listings[key] = find_skills(mirror, commit, path)
        return self._listings[key]

    def _at(self, skill: Skill, commit: str, old: Pin | None) -> Fetched:
        mirror, ref = self._source(skill)
        skills = self._listing(skill, commit)
        # A declared path must be the skill's own folder. Without one, a pinned copy stays the chosen one.
        path = skill.path or (old and old.path)
        chosen = [copy for copy in skills.get(skill.name, ()) if copy.path == path]
        if skill.path and not chosen and skill.name in skills:
            remedy = f"Did you mean '{skills[skill.name][0].path}'?"
            raise InputError("not_found", f"{skill.path} is not the folder of skill '{skill.name}'", remedy)
        found, tree = choose(mirror, skill.name, {skill.name: chosen} if chosen else skills, skill.exclude)
        return Fetched(skill, Pin(mirror.url, ref, skill.exclude, commit, found.path, tree.digest), tree)


def judge(fetched: Sequence[Fetched], desired: Desired) -> list[Candidate]:
    """Each skill before the gate, with its verdicts in its pin. Asks the model where the policy says so."""
    candidates = []
    for (skill, pin, tree), profile in zip(fetched, profiles([each.tree for each in fetched]), strict=True):
        if pin.verdict != profile.audit.verdict or not pin.ruleset:
            pin = pin._replace(verdict=profile.audit.verdict, ruleset=ruleset())
        candidate = declared(skill, pin, tree, profile, desired)
        if desired.policy.llm_review and pin.llm_verdict is None and candidate.decision.outcome != "blocked":
            from reconciler.app.second_opinion import second_opinion

            candidate = declared(skill, pin._replace(llm_verdict=second_opinion(tree)), tree, profile, desired)
        candidates.append(candidate)
    return candidates


def at_its_place(error: ReconcilerError, skill: Skill, desired: Desired, *, pinned: bool) -> ReconcilerError:
    """The error, pointing at the declaration. A repository that was pinned before exists, so it is down."""
    place = desired.places.get(f"skills/{skill.name}") or desired.places.get(f"indexes/{skill.index_name}")
    kind = DegradedError if pinned and error.code == "no_repository" else type(error)
    return (InputError if kind is RefusedError else kind).of(f._replace(place=f.place or place) for f in error.faults)
