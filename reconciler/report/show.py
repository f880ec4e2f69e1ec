"""One resource's content as text and as JSON."""

import shlex
from collections.abc import Iterator
from typing import Any

from reconciler.app.show import ShownSkill, ShownVersion
from reconciler.model.findings import Audit
from reconciler.model.text import count
from reconciler.model.tree import File, short
from reconciler.plan.gate import Decision
from reconciler.report.answers import inert_lines, warning_text
from reconciler.report.audit import one_audit_lines
from reconciler.report.lines import Line
from reconciler.report.parts import (
    approve_command,
    group_option,
    new_findings_data,
    new_findings_text,
    new_first,
    section,
    table,
    tier_text,
    warning_lines,
)

_VERSIONS: dict[ShownVersion, str] = {"pinned": "its pin", "newest": "the newest content"}


def shown_data(shown: ShownSkill) -> dict[str, Any]:
    content, _, decision = shown.examined
    pin = content.pin
    return {
        "kind": shown.skill.kind,
        "name": content.name,
        "declared": shown.declared,
        "version": shown.version,
        "index": shown.skill.index_name,
        "source": pin.url if pin else shown.skill.local,
        "ref": pin.ref if pin else None,
        "commit": pin.commit if pin else None,
        "path": pin.path if pin else None,
        "digest": content.tree.digest,
        "tier": decision.tier.name,
        "sandboxed": decision.sandboxed,
        "verdict": decision.verdict,
        "decision": decision.outcome,
        "reason": decision.reason or None,
        **({} if shown.usable is None else {"usable": shown.usable}),
        **_audit(shown).to_data(),
        "new_findings": new_findings_data(shown.new_findings),
        "files": [{"path": f.path, "size": len(f.data), "executable": f.executable} for f in content.tree.files],
        "file": shown.file.path,
        "text": _text_of(shown.file),
        "warnings": [warning_text(fault) for fault in shown.warnings],
    }


def shown_lines(shown: ShownSkill) -> Iterator[Line]:
    return inert_lines(_lines(shown))


def _lines(shown: ShownSkill) -> Iterator[Line]:
    content, _, decision = shown.examined
    yield _decision_line(content.name, decision)
    yield from table(list(_facts(shown)))
    yield from section("Files", table([(file.path, _size_of(file)) for file in content.tree.files]))
    yield from section(shown.file.path, _quoted(shown.file))
    yield from section("Audit", _audit_lines(shown))
    yield from warning_lines([warning_text(fault) for fault in shown.warnings])
    yield Line()
    # Again, since a long text has pushed the first line off the screen.
    yield _decision_line(content.name, decision)
    yield from _next_step(shown)


def _audit_lines(shown: ShownSkill) -> Iterator[Line]:
    audit = _audit(shown)
    if shown.new_findings is not None:
        yield Line(f"  {new_findings_text(shown.new_findings)}")
    yield from one_audit_lines(audit._replace(findings=tuple(new_first(audit.findings, shown.new_findings))))


def _audit(shown: ShownSkill) -> Audit:
    """With the findings as the waivers leave them."""
    return shown.examined.inspection.audit._replace(findings=shown.examined.decision.findings)


def _decision_line(name: str, decision: Decision) -> Line:
    start = f"{name}: {decision.verdict}"
    if decision.outcome == "blocked":
        return Line(f"{start}, blocked ({decision.reason}). No host would install it.", "bad")
    if decision.outcome == "awaiting_approval":
        return Line(f"{start}, needs an approval ({decision.reason}).", "warning")
    return Line(f"{start}, the gate admits it.", "good")


def _facts(shown: ShownSkill) -> Iterator[tuple[str, str]]:
    content, _, decision = shown.examined
    if pin := content.pin:
        yield "source", f"{shown.skill.index_name} ({pin.url}), {pin.path}"
        yield "commit", f"{short(pin.commit)} of {pin.ref or 'HEAD'}, {_VERSIONS[shown.version]}"
    elif shown.skill.local:
        yield "source", f"./{shown.skill.local}"
    yield "digest", content.tree.digest
    yield "tier", tier_text(decision.tier.name, sandboxed=decision.sandboxed)
    yield "licence", shown.licence or "none"
    yield "declared", "yes" if shown.declared else "no"


def _size_of(file: File) -> str:
    size = count(len(file.data), "byte")
    return f"{size}, executable" if file.executable else size


def _text_of(file: File) -> str | None:
    """None for a binary file."""
    return None if b"\0" in file.data else file.data.decode("utf-8", "backslashreplace")


def _quoted(file: File) -> Iterator[Line]:
    """Behind its line numbers, no line of the file can pass for one of ours."""
    text = _text_of(file)
    if not text:
        yield Line("    The file is binary." if file.data else "    The file is empty.", "quiet")
        return
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    for number, line in enumerate(lines, 1):
        yield Line(f"{number:>5} | {line}" if line else f"{number:>5} |")


def _next_step(shown: ShownSkill) -> Iterator[Line]:
    outcome = shown.examined.decision.outcome
    if outcome != "blocked" and not shown.declared:
        yield Line(f"To declare it: {_add_command(shown)}")
    if outcome == "awaiting_approval" and shown.version != "newest" and shown.declared:
        yield Line(f"After reading: {approve_command([shown.skill.name])}{group_option(shown.group)}")


def _add_command(shown: ShownSkill) -> str:
    words = ["reconcile", "add", shown.identifier]
    if shown.skill.path:
        words += ["--path", shown.skill.path]
    if shown.skill.ref:
        words += ["--ref", shown.skill.ref]
    for pattern in shown.skill.exclude:
        words += ["--exclude", pattern]
    return shlex.join(words)
