"""Turning a declared skill or plugin into a pin: find it upstream, digest it, and put it before the gate."""

import contextlib
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from reconciler.audit import ruleset
from reconciler.host.intake import examine
from reconciler.kinds.drafts import tree_draft
from reconciler.kinds.skill.candidates import claims_by_target
from reconciler.model.address import MCP_SERVER, SKILL
from reconciler.model.errors import InputError, ReconcilerError, RefusedError, did_you_mean
from reconciler.model.findings import Verdict
from reconciler.model.gated import bare_name, titled
from reconciler.model.lock import Origin, Pin
from reconciler.model.names import folder_name
from reconciler.model.own_names import own_name
from reconciler.model.spec import Desired, Resource
from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.model.tree_rules import ExcludableError
from reconciler.plan.candidates import Candidate, Content, Examined
from reconciler.sources.catalogue import has_no_skills, kind_in
from reconciler.sources.registry import Sources
from reconciler.sources.source import Offer, Offers, Source
from reconciler.targets.registry import agent_of

T = TypeVar("T")

SOURCE_FAILURES = ("no_repository", "no_ref", "unreachable")  # the codes that concern an index, and no one skill


class Fetched(NamedTuple):
    skill: Resource
    pin: Pin  # without a verdict yet
    tree: Tree


class Pinner:
    def __init__(self, desired: Desired, mirrors: Sources) -> None:
        self._desired, self._sources = desired, mirrors
        self._offers: dict[tuple[Source, str, str], Offers] = {}

    def available(self, skill: Resource) -> Offers:
        """All that is offered where `skill` would be looked for."""
        source, ref = self._source(skill)
        return self._offers_at(skill, source.latest(ref))

    def passed_over(self, skill: Resource) -> list[str]:
        """What looks like a skill there and is none."""
        source, ref = self._source(skill)
        return list(source.passed_over(ref, source.latest(ref), skill.path or self._desired.index_of(skill).path))

    def fetch_ahead(self, skills: Iterable[Resource], revision_of: Callable[[Resource], str] | None = None) -> None:
        """The newest files of all these, in one request to each source. What fails fails again when it is read."""
        revisions = {}
        for skill in skills:
            with contextlib.suppress(ReconcilerError):
                source, ref = self._source(skill)
                revisions[skill.name, skill.index_name] = (
                    skill,
                    revision_of(skill) if revision_of else source.latest(ref),
                )
        # Those with a path go first, or looking each of them up would fetch its SKILL.md alone.
        for has_path in (True, False):
            by_source: dict[Source, list[Pin]] = defaultdict(list)
            for skill, revision in revisions.values():
                if bool(skill.path) == has_path:
                    with contextlib.suppress(ReconcilerError):
                        by_source[self._source(skill)[0]] += self._likely_pins(skill, revision)
            for source, pins in by_source.items():
                source.fetch(pins)

    def _likely_pins(self, skill: Resource, revision: str) -> list[Pin]:
        """Without their digests."""
        source, ref = self._source(skill)
        if skill.path and source.history:
            return [Pin(self._desired.index_of(skill).location, ref, skill.exclude, revision, skill.path, digest="")]
        return [copy.pin(ref, skill.exclude) for copy in self._offers_at(skill, revision).get(skill.name, ())]

    def newest(self, skill: Resource, old: Pin | None = None, revision: str | None = None) -> Fetched:
        """The skill at the tip of its ref, or at `revision` of it. Content that did not change keeps its pin."""
        source, ref = self._source(skill)
        fetched = self._at(skill, revision or source.latest(ref), old)
        new = fetched.pin
        if old is None or old.digest != new.digest:
            return fetched
        is_still_there = source.history is None or source.history.descends(new.commit, old.commit)
        if _place_of(old) == _place_of(new) and is_still_there:
            return fetched._replace(pin=old._replace(ref=ref))
        return fetched._replace(pin=new._replace(llm_verdict=old.llm_verdict))

    def in_place(self, skill: Resource, old: Pin) -> Fetched:
        """The skill at the revision that it is pinned to, whatever else the lock says of it."""
        fetched = self._at(skill, old.commit, old)
        if fetched.pin.digest == old.digest:
            return fetched._replace(pin=old._replace(path=fetched.pin.path, exclude=skill.exclude))
        return fetched

    def pinned(self, skill: Resource, pin: Pin) -> Fetched:
        """The skill exactly where the lock has it, with the digest that it really has."""
        tree = self._sources.tree_of(skill.name, pin)
        if tree.digest == pin.digest:
            return Fetched(skill, pin, tree)
        return Fetched(skill, pin._replace(digest=tree.digest, llm_verdict=None), tree)

    def _source(self, skill: Resource) -> tuple[Source, str | None]:
        index = self._desired.index_of(skill)
        if kind_in(index) == MCP_SERVER:
            raise has_no_skills(f"the index '{index.name}'")  # before all its pages are fetched for a revision
        return self._sources.of_index(index), skill.ref or index.ref

    def _offers_at(self, skill: Resource, revision: str) -> Offers:
        source, ref = self._source(skill)
        path = skill.path or self._desired.index_of(skill).path
        if (source, revision, path) not in self._offers:
            self._offers[source, revision, path] = source.offers(ref, revision, path)
        return self._offers[source, revision, path]

    def _at(self, skill: Resource, revision: str, old: Pin | None) -> Fetched:
        source, ref = self._source(skill)
        if skill.kind != SKILL:
            return self._at_its_path(skill, revision)
        index, offers = self._desired.index_of(skill), self._offers_at(skill, revision)
        if skill.name not in offers:
            raise _not_offered(
                index.location, skill.name, offers, source.passed_over(ref, revision, skill.path or index.path)
            )
        offer, tree = _one_copy(source, ref, skill, _copies_meant(skill, offers[skill.name], old))
        _refuse_ambiguous_files(skill, tree, self._desired)
        pin = Pin(index.location, ref, skill.exclude, offer.origin.commit, offer.path, tree.digest, type=index.type)
        return Fetched(skill, pin, tree)

    def _at_its_path(self, resource: Resource, revision: str) -> Fetched:
        """Only skills are looked for by name."""
        (source, ref), location = self._source(resource), self._desired.index_of(resource).location
        origin = Origin(location, revision, resource.path or ".")
        tree = source.tree(resource.name, origin, ref, resource.exclude)
        if (own := own_name(resource.kind, tree).name) not in (None, bare_name(resource.name)):
            message = f"{titled(resource.name)}: the one at {origin.path} is called '{own}'"
            raise InputError("name_mismatch", message, "Declare it under that name, or correct `path`.")
        return Fetched(resource, Pin(location, ref, resource.exclude, revision, origin.path, tree.digest), tree)


def _place_of(pin: Pin) -> tuple[object, ...]:
    return pin.type, pin.url, pin.path, set(pin.exclude)


def _copies_meant(skill: Resource, copies: Sequence[Offer], old: Pin | None) -> Sequence[Offer]:
    """A declared path must be the skill's own directory. Without one, a pinned copy stays the chosen one."""
    path = skill.path or (old.path if old else None)
    at_path = [copy for copy in copies if copy.path == path]
    if skill.path and not at_path:
        message = f"{skill.path} is not the directory of skill '{skill.name}'"
        raise InputError("not_found", message, f"Did you mean '{copies[0].path}'?")
    return at_path or copies


def _one_copy(source: Source, ref: str | None, skill: Resource, copies: Sequence[Offer]) -> tuple[Offer, Tree]:
    """Identical copies count once; differing ones are an error."""
    # A copy inside another is part of that one, where `exclude` can drop it.
    outer = [copy for copy in copies if not any(_is_inside(copy.path, other.path) for other in copies)]
    distinct = {copy.content_id: copy for copy in reversed(outer)}
    trees = {key: source.tree(skill.name, copy.origin, ref, skill.exclude) for key, copy in distinct.items()}
    first = outer[0]
    if len({tree.digest for tree in trees.values()}) > 1:
        paths = ", ".join(copy.path for copy in outer)
        message = f"{first.origin.url} has differing skills called '{skill.name}': {paths}"
        raise InputError("ambiguous", message, f"Choose one with `path`, or --path {first.path}")
    return first, trees[first.content_id]


def _is_inside(path: str, folder: str) -> bool:
    return path != folder and (folder == "." or path.startswith(f"{folder}/"))


def _refuse_ambiguous_files(skill: Resource, tree: Tree, desired: Desired) -> None:
    """Two files of one skill can claim a name. The one to leave out is a stray file, else the deeper one."""
    for target, claims in claims_by_target(skill._replace(category=None), tree, desired).items():
        for clash in agent_of(desired, target).names(()).new_clashes(skill.name, claims):
            surplus = max(clash.ours, clash.theirs, key=lambda path: (not _is_skill_file(path), path.count("/")))
            path = surplus.removeprefix(f"{folder_name(skill.name)}/")
            pattern = f"{posixpath.dirname(path)}/**" if _is_skill_file(path) else f"/{path}"
            message = f"skill '{skill.name}' holds {path}, which makes a name ambiguous to {clash.agent}"
            raise ExcludableError("ambiguous", message, f"Leave it out with `exclude`, or --exclude '{pattern}'")


def _is_skill_file(path: str) -> bool:
    return path.endswith(f"/{SKILL_FILE}")


def _not_offered(location: str, name: str, offers: Offers, passed_over: Iterable[str]) -> InputError:
    remedy = did_you_mean(name, offers, "Check the name, the ref and `path`.")
    for other, copies in offers.items():
        if any(posixpath.basename(copy.path) == name for copy in copies):
            remedy = f"A skill goes by its frontmatter name. Did you mean '{other}'?"
    remedy = next((f"Passed over: {what}." for what in passed_over if name in re.split("[/, ]", what)), remedy)
    return InputError("not_found", f"{location} has no skill called '{name}'", remedy)


def pin_each(
    items: Iterable[T], fetch: Callable[[T], Fetched | None], desired: Desired
) -> Iterator[tuple[T, Candidate | ReconcilerError]]:
    """Each skill before the gate, with its verdicts in its pin. Asks the model where the policy says so."""
    skills: dict[str, Resource] = {}

    def content_of(item: T) -> Content | None:
        fetched = fetch(item)
        if fetched is None:
            return None
        skills[fetched.skill.name] = fetched.skill
        return Content(fetched.skill.name, fetched.tree, fetched.pin)

    for item, examined in examine(items, content_of, desired, _ask_model if desired.policy.llm_review else None):
        if isinstance(examined, ReconcilerError):
            yield item, examined
            continue
        try:
            candidate = tree_draft(skills[examined.content.name], _with_verdicts(examined), desired)
        except InputError as error:
            yield item, error
        else:
            yield item, candidate


def judge(fetched: Sequence[Fetched], desired: Desired) -> list[Candidate]:
    """`pin_each` for skills that are fetched already. The first error is raised."""
    candidates = []
    for _, candidate in pin_each(fetched, lambda each: each, desired):
        if isinstance(candidate, ReconcilerError):
            raise candidate
        candidates.append(candidate)
    return candidates


def _ask_model(examined: Examined) -> Verdict | None:
    from reconciler.app.second_opinion import second_opinion

    content = examined.content
    return None if content.pin and content.pin.llm_verdict else second_opinion(content.tree)


def _with_verdicts(examined: Examined) -> Examined:
    content, verdict = examined.content, examined.inspection.audit.verdict
    assert content.pin
    pin = content.pin._replace(llm_verdict=content.pin.llm_verdict or content.llm_verdict)
    if pin.verdict != verdict or not pin.ruleset:
        pin = pin._replace(verdict=verdict, ruleset=ruleset())
    return examined._replace(content=content._replace(pin=pin))


def at_its_place(error: ReconcilerError, skill: Resource, desired: Desired, *, pinned: bool = False) -> ReconcilerError:
    """The error, pointing at the declaration. `pinned` has no effect: the source tells an outage from a mistake."""
    place = desired.place_of(skill.name) or desired.places.get(f"indexes/{skill.index_name}")
    faults = [fault._replace(place=fault.place or place) for fault in error.faults]
    if isinstance(error, RefusedError):
        return InputError.of(faults)  # it is the declaration that must change
    return type(error).of(faults)
