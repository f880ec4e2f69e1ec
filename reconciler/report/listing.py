"""The declared resources as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from reconciler.app.listing import ListedSkill, SkillList
from reconciler.model.address import SKILL
from reconciler.model.text import count
from reconciler.report.answers import NOTHING, Row, columns, inert_lines, warning_text
from reconciler.report.lines import Line, Tone
from reconciler.report.parts import warning_lines

_HEADINGS = ("Source", "Ref", "Commit", "Verdict", "Tier", "Approval", "Groups", "Targets", "")


def listing_data(listing: SkillList) -> dict[str, Any]:
    return {
        "host": listing.host,
        "skills": [listed_data(listed) for listed in listing.skills],
        "warnings": [warning_text(fault) for fault in listing.warnings],
    }


def listed_data(listed: ListedSkill) -> dict[str, Any]:
    skill, pin = listed.skill, listed.pin
    return {
        "kind": skill.kind,
        "name": skill.name,
        "index": skill.index_name,
        "source": listed.url or skill.local,
        "ref": listed.ref,
        "commit": pin.commit if pin else None,
        "path": pin.path if pin else None,
        "digest": pin.digest if pin else None,
        "verdict": listed.verdict,
        "tier": listed.tier.name,
        "sandboxed": listed.sandboxed,
        "approval": listed.approval,
        "groups": list(skill.groups),
        "override": listed.group,
        "targets": list(listed.targets),
        "revoked": listed.revoked,
        "stale": listed.stale or None,
    }


def listing_lines(listing: SkillList) -> Iterator[Line]:
    return inert_lines(_lines(listing))


def _lines(listing: SkillList) -> Iterator[Line]:
    noun = "skill" if all(listed.skill.kind == SKILL for listed in listing.skills) else "resource"
    yield from columns((noun.title(), *_HEADINGS), [_row(listed) for listed in listing.skills])
    if listing.skills:
        yield Line()
    where = "" if listing.host is None else f" for the host {listing.host}"
    yield Line(f"{count(len({listed.skill.name for listed in listing.skills}), noun)}{where}.", "heading")
    yield from warning_lines([warning_text(fault) for fault in listing.warnings])


def _row(listed: ListedSkill) -> Row:
    skill = listed.skill
    cells = (
        skill.name,
        skill.index_name or (f"./{skill.local}" if skill.local else NOTHING),
        listed.ref or "HEAD" if skill.index_name else NOTHING,
        listed.pin.commit[:7] if listed.pin else NOTHING,
        listed.verdict or NOTHING,
        listed.tier.name,
        listed.approval.replace("_", " "),
        listed.group or ",".join(skill.groups) or "all",
        ",".join(listed.targets),
        _remark(listed),
    )
    return cells, _tone(listed)


def _remark(listed: ListedSkill) -> str:
    if listed.revoked:
        return "revoked"
    if listed.stale:
        return "stale lock"
    return "its own version" if listed.group else ""


def _tone(listed: ListedSkill) -> Tone:
    if listed.revoked or listed.verdict == "FAIL":
        return "bad"
    if listed.stale or listed.approval in ("missing", "stale"):
        return "warning"
    return "plain"
