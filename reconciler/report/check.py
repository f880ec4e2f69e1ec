"""The wording and the places that every format of a review shares."""

import os
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from reconciler.model.errors import Fault, Place
from reconciler.model.findings import Finding
from reconciler.model.lock import UpstreamHistory
from reconciler.model.overrides import with_group
from reconciler.model.text import count
from reconciler.model.tree import short
from reconciler.report.parts import approve_command, licence_text, tier_words
from reconciler.review.results import GroupChange, Judged, Objection, Review, SkillChange

_ACTIONS = ("added", "updated", "reconfigured", "removed")
_VERBS = {
    "hosts": "contacts",
    "variables": "reads",
    "credential_files": "reads",
    "programs": "runs",
    "packages": "installs",
    "tools": "asks for",
}


def headline(review: Review) -> str:
    problems = [
        count(len(review.errors), "error") if review.errors else "",
        f"{len(set(map(name_of, review.held))):,} held" if review.held else "",
        "not everything could be checked" if review.unchecked else "",
    ]
    return "Check passed" if review.passed else f"Check failed: {', '.join(filter(None, problems))}"


def scope(review: Review) -> str:
    declared = count(review.declared, "skill" if review.only_skills else "resource")
    checked = f"Checked {len(review.judged) - len(review.on_trust):,} of {declared}"
    if own := sum(map(len, review.judged_for.values())):
        checked += f" and {count(own, 'version')} for a group"
    if review.base is None:
        return f"{checked}, with no base to compare."
    actions = Counter[str](change.action for change in review.changes)
    tally = [f"{actions[action]:,} {action}" for action in _ACTIONS if actions[action]]
    tally += [count(len(review.trust), "trust change")] if review.trust else []
    against = short(review.base.commit) + ("" if review.base.has_state else ", which has no usable desired state")
    text = f"{checked} against {against}" + (f": {', '.join(tally)}." if tally else ".")
    if review.on_trust:
        text += f" Taken on trust from the base, and neither fetched nor audited: {count(len(review.on_trust), 'pin')}."
    return text


def name_of(subject: SkillChange | Objection) -> str:
    return with_group(subject.name, subject.group)


def group_rows(review: Review) -> Iterator[tuple[list[str], dict[str, Sequence[str]]]]:
    """Who is meant, and the names under each verb. Those that fare alike share a row."""
    rows = defaultdict(list)
    for change in review.groups:
        rows[change.gains, change.loses, change.changes].append(_hosts_of(change))
    for names, hosts in rows.items():
        yield hosts, {verb: each for verb, each in zip(("gains", "loses", "changes"), names, strict=True) if each}


def _hosts_of(change: GroupChange) -> str:
    if change.hosts == "staying":
        return change.group or "a host in no group"
    example = f", such as {change.example}" if change.example else ""
    return f"a host {change.hosts} {change.group}{example}"


def standing(review: Review, change: SkillChange) -> str:
    """Our own words and the tier's name, which the schema keeps plain."""
    if change.action == "removed":
        return change.action
    holds = (held for held in review.holds_of(change.name) if held.group == change.group)
    codes = dict.fromkeys(held.code.replace("_", " ") for held in holds)
    if (judged := review.judged_in(change.group).get(change.name)) is None:
        return ", ".join([change.action, "not checked", *codes])
    decision = judged.decision
    return ", ".join([change.action, decision.verdict, *tier_words(change.name, decision), *codes])


def origin(review: Review, change: SkillChange) -> str | None:
    if pin := change.pin or (change.previous if change.action == "removed" else None):
        commits = dict.fromkeys(short(each.commit) for each in (change.previous, pin) if each)
        return f"{pin.url} {pin.path} at {' -> '.join(commits)}"
    judged = review.judged_in(change.group).get(change.name)
    return judged.folder if judged else None


def licence_of(change: SkillChange) -> str | None:
    """Of another's content that the change brings."""
    return licence_text(change.licence) if change.pin and change.files else None


def history_title(history: UpstreamHistory) -> str:
    commits = count(history.total, "upstream commit")
    return {
        "forward": commits,
        "back": f"Goes back in time, undoing {commits}",
        "diverged": f"Leaves the old commit's line of history, with {commits}",
    }[history.direction]


def new_capabilities(change: SkillChange) -> Iterator[tuple[str, list[str]]]:
    for kind, values in change.capabilities._asdict().items():
        if values:
            yield _VERBS[kind], [f"${value}" if kind == "variables" else value for value in values]


def transition(before: str | None, after: str | None) -> str:
    if before and after:
        return f"{before} -> {after}"
    return f"was {before}" if before else after or ""


def clearing_command(review: Review, held: Objection) -> str | None:
    if held.cleared_by is None:
        return None
    words = [word for waiver in held.waive for word in ("--waive", ":".join(waiver))]
    words += ["--group", held.group] if held.group else []
    words += ["--state", review.state_option] if review.state_option else []
    approve = held.cleared_by == "approve"
    command = approve_command([held.name]) if approve else f"reconcile {held.cleared_by} {shlex.quote(held.name)}"
    return f"{command} {shlex.join(words)}".rstrip()


def diff_command(review: Review, name: str = "NAME") -> str:
    state = f" --state {shlex.quote(review.state_option)}" if review.state_option else ""
    base = short(review.base.commit) if review.base else "REF"
    return f"reconcile check --base {base} --diff-of {shlex.quote(name)}{state}"


def placed(review: Review, judged: Judged, finding: Finding) -> tuple[Place | None, str]:
    """Where in this repository to show a finding, and its text. An upstream file is shown at its pin."""
    if judged.folder:
        return from_root(review, Place(f"{judged.folder}/{finding.file}", finding.line)), finding.message
    message = f"{judged.skill.name}/{finding.file}:{finding.line}: {finding.message}"
    return from_root(review, judged.place), message


def from_root(review: Review, place: Place | None) -> Place | None:
    return place and place._replace(file=os.path.relpath(os.path.realpath(place.file), review.root))


def held_faults(review: Review) -> Iterator[Fault]:
    for held in review.held:
        remedy = f"{held.advice} {clearing_command(review, held) or ''}".strip()
        yield Fault(held.code, f"{name_of(held)}: {held.reason}", remedy, held.place)


def widening_faults(review: Review) -> Iterator[Fault]:
    for trust in review.trust:
        if trust.widens:
            message = f"{trust.subject}: {trust.what}: {transition(trust.before, trust.after)}"
            yield Fault("trust_change", message, "", trust.place)
