"""The explanation of one resource as text and as JSON."""

from collections.abc import Iterator
from shlex import quote
from typing import Any

from reconciler.app.authorship import Authorship
from reconciler.app.listing import ListedSkill
from reconciler.app.why import Explanation, HostAnswer
from reconciler.model.gated import GATED, kind_of
from reconciler.model.overrides import with_group
from reconciler.model.tree import short
from reconciler.report.answers import inert_lines, utc_time
from reconciler.report.errors import errors_data, fault_lines
from reconciler.report.lines import Line
from reconciler.report.listing import listed_data
from reconciler.report.parts import approve_command, group_option, section, table, tier_text

_WITHOUT_COMMIT = {
    "uncommitted": "not committed",
    "no_repository": "not in a Git repository",
    "unknown": "Git could not say",
    "inherited": "in a base",
}


def explanation_data(explanation: Explanation) -> dict[str, Any]:
    declared, approval, revocation = explanation.declared, explanation.approval, explanation.revocation
    return {
        **(
            listed_data(declared)
            if declared
            else {"kind": kind_of(explanation.name), "name": explanation.name, "revoked": True}
        ),
        "declared": declared is not None,
        "tier_source": explanation.tier_source,
        "approval_note": _approval_text(explanation, declared) if declared else None,
        "approved": {"digest": approval.digest, "reason": approval.reason} if approval else None,
        "revocation": revocation._asdict() if revocation else None,
        "workers": list(explanation.workers),
        "own_versions": list(explanation.own_versions),
        "commits": {part: _authorship_data(each) for part, each in explanation.commits.items()},
        "host": _host_data(explanation.host) if explanation.host else None,
        **errors_data(explanation.errors),
    }


def _authorship_data(authorship: Authorship) -> dict[str, Any]:
    status, commit = authorship.blame
    data = {"status": status, "file": authorship.place.file, "line": authorship.place.line}
    if commit is None:
        return data | dict.fromkeys(("commit", "author", "committer", "time", "subject"))
    return data | {
        "commit": commit.id,
        "author": commit.author,
        "committer": commit.committer,
        "time": utc_time(commit.time),
        "subject": commit.subject,
    }


def _host_data(host: HostAnswer) -> dict[str, Any]:
    return {**host._asdict(), "gets": bool(host.targets)}


def explanation_lines(explanation: Explanation) -> Iterator[Line]:
    return inert_lines(_lines(explanation))


def _lines(explanation: Explanation) -> Iterator[Line]:
    yield from _heading(explanation)
    if explanation.declared:
        yield from table(list(_facts(explanation, explanation.declared)))
    rows = [row for part, each in explanation.commits.items() for row in _commit_rows(part, each)]
    yield from section("Commits", table(rows))
    if explanation.host:
        yield from (Line(), _host_line(explanation.host))
    if explanation.declared and (step := _next_step(explanation.declared)):
        yield from (Line(), Line(step))
    yield from fault_lines(explanation.errors)


def _heading(explanation: Explanation) -> Iterator[Line]:
    revocation = explanation.revocation
    if revocation is None:
        yield Line(
            with_group(explanation.name, explanation.declared.group if explanation.declared else None), "heading"
        )
        return
    standing = "still declared" if explanation.declared else "not declared"
    yield Line(f"{explanation.name} is revoked, and {standing}", "bad")
    yield Line(f"    policy.revoked lists {revocation.entry}: {revocation.reason or 'no reason is given'}")


def _facts(explanation: Explanation, declared: ListedSkill) -> Iterator[tuple[str, str]]:
    skill = declared.skill
    if skill.local:
        yield "source", f"./{skill.local}"
    elif skill.index_name:
        yield "source", f"{skill.index_name} ({declared.url}), following {declared.ref or 'HEAD'}"
    if pin := declared.pin:
        yield "pin", f"commit {short(pin.commit)}, {pin.path}, digest {short(pin.digest)}, {declared.verdict}"
    if declared.stale:
        yield "lock", f"stale: {declared.stale}"
    yield (
        "tier",
        f"{tier_text(declared.tier.name, sandboxed=declared.sandboxed)}: {_tier_reason(explanation, declared)}",
    )
    yield "approval", _approval_text(explanation, declared)
    yield "groups", ", ".join(skill.groups) or "none, so every host"
    if others := [group for group in explanation.own_versions if group != declared.group]:
        yield "overrides", f"another version for {', '.join(others)}; --group shows it"
    yield "targets", ", ".join(declared.targets)
    yield "workers", ", ".join(explanation.workers) or "none"


def _tier_reason(explanation: Explanation, declared: ListedSkill) -> str:
    if not declared.skill.index_name:
        return "its files are in the desired state"
    if explanation.tier_source:
        return f"its URL matches {explanation.tier_source}"
    return "no tier lists its URL"


def _approval_text(explanation: Explanation, declared: ListedSkill) -> str:
    approval = explanation.approval
    if approval and declared.approval == "valid":
        return f"valid: {approval.reason}"
    if declared.approval == "unknown":
        return "unknown until `reconcile --plan` has audited it" if declared.pin else "unknown until it is pinned"
    need = _need_for_approval(declared)
    if approval:
        need += f"; the approval of {short(approval.digest)} is for other content"
    return f"{declared.approval.replace('_', ' ')}: {need}"


def _need_for_approval(declared: ListedSkill) -> str:
    gated = GATED[declared.skill.kind]
    if gated.needs_approval and declared.approval == "not_needed":
        return "it is this program's own server"
    if gated.needs_approval:
        return f"every {gated.noun} needs one, since it runs with the agent's rights"
    if not declared.skill.index_name:
        return f"a local {gated.noun} is reviewed with the desired state"
    if declared.verdict == "FAIL":
        return "a FAIL is blocked, unless an approval waives its findings"
    if declared.verdict == "WARN":
        return "a WARN needs one in every tier"
    if declared.tier.approval == "required":
        return f"tier {declared.tier.name} requires one"
    return f"tier {declared.tier.name} admits a PASS without one"


def _commit_rows(part: str, authorship: Authorship) -> Iterator[tuple[str, str]]:
    status, commit = authorship.blame
    place = authorship.place._replace(column=None)
    if commit is None:
        yield part, f"{_WITHOUT_COMMIT[status]} ({place})"
        return
    yield part, f"{commit.author}, {utc_time(commit.time)}"
    yield "", f"{commit.id[:7]} {commit.subject} ({place})"
    if commit.committer != commit.author:
        yield "", f"committed by {commit.committer}"
    if status == "shallow":
        yield "", "or an earlier commit, which this shallow clone lacks: git fetch --unshallow"


def _host_line(host: HostAnswer) -> Line:
    if host.targets:
        return Line(f"{host.name} gets it, on {', '.join(host.targets)}: {host.reason}.", "good")
    return Line(f"{host.name} does not get it: {host.reason}.", "warning")


def _next_step(declared: ListedSkill) -> str:
    name, option = declared.skill.name, group_option(declared.group)
    if declared.revoked:
        return f"To take it out: reconcile remove {quote(name)}"
    if declared.stale:
        return "To pin it: reconcile lock"
    if declared.verdict == "FAIL":
        return f"To see its findings: reconcile show {quote(name)}{option}"
    if declared.approval in ("missing", "stale"):
        return f"After reading `reconcile show {quote(name)}{option}`: {approve_command([name])}{option}"
    return ""
