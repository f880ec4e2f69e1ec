"""A review as GitHub-flavoured Markdown that fits a pull request's body, and says what it left out."""

from collections.abc import Iterator, Mapping, Sequence

from reconciler.model.address import SKILL
from reconciler.model.errors import Fault
from reconciler.model.gated import kind_of
from reconciler.model.text import count, some
from reconciler.model.trust import TrustChange, shown
from reconciler.report import check
from reconciler.report.markdown_text import code, fenced, html_code, size
from reconciler.review.results import FileDiff, Objection, Review, SkillChange

LIMIT = 60_000  # GitHub takes 65,536 characters; the rest is for what a workflow or a person adds
_FRAME = 2_000  # headings, and the notes on what was left out
_LEAST_DIFF = 1_500
_MOST_LISTED = 12

Diffs = dict[tuple[str, str], str]


class _Page:
    """Hands out room by importance, which is not the order of reading."""

    def __init__(self) -> None:
        self.room = LIMIT - _FRAME
        self.left_out: list[str] = []

    def fit(self, blocks: Sequence[str], noun: str, share: float) -> list[str]:
        """The blocks, with an empty one for each that is too much for `share` of the room."""
        allowance, kept = self.room * share, []
        for block in blocks:
            cost = size(block) + 2
            kept.append(block if cost <= allowance else "")
            if cost <= allowance:
                allowance, self.room = allowance - cost, self.room - cost
        if missing := kept.count(""):
            self.left_out.append(count(missing, noun))
        return kept


def review_markdown(review: Review) -> str:
    page, held_names = _Page(), {held.name for held in review.held}
    changes = sorted(review.changes, key=lambda c: (c.name not in held_names, not c.findings))
    trust = page.fit([_trust(change) for change in review.trust], "trust change", 0.4)
    groups = page.fit([_group(*row) for row in check.group_rows(review)], "group", 0.2)
    errors = page.fit([_fault(fault) for fault in (*review.errors, *review.unchecked)], "error", 0.4)
    holds = page.fit([_hold(review, held) for held in review.held], "hold", 0.5)
    warnings = page.fit([_fault(fault) for fault in review.warnings], "warning", 0.2)
    summaries = page.fit([_summary(review, change) for change in changes], "changed skill", 0.8)
    listed = [(change, summary) for change, summary in zip(changes, summaries, strict=True) if summary]
    diffs = _fit_diffs(page, [change for change, _ in listed], held_names)
    skills = [
        block
        for change, summary in listed
        for block in (summary, *(diffs.get((check.name_of(change), file.path), "") for file in change.files))
    ]
    has_only_skills = all(kind_of(change.name) == SKILL for change, _ in listed)
    blocks = [
        f"## {check.headline(review)}",
        check.scope(review),
        _omissions(review, page),
        _section("Trust changes", trust, "\n"),
        _section("Groups", groups, "\n"),
        _section("Skills" if has_only_skills else "Resources", skills, "\n\n"),
        _section("Warnings", warnings, "\n"),
        _section("Errors", errors, "\n"),
        _section("Held", holds, "\n\n"),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section(title: str, blocks: Sequence[str], between: str) -> str:
    return f"### {title}\n\n{between.join(filter(None, blocks))}" if any(blocks) else ""


def _omissions(review: Review, page: _Page) -> str:
    if not page.left_out:
        return ""
    return (
        f"> **Left out, to stay within GitHub's size limit:** {', '.join(page.left_out)}. The text format "
        f"lists everything, and {code(check.diff_command(review))} shows a skill's whole diff."
    )


def _transition(before: str | None, after: str | None) -> str:
    return check.transition(before and code(before), after and code(after))


def _trust(change: TrustChange) -> str:
    what = f"**{change.what}**" if change.widens else change.what
    return f"- {code(change.subject)} {what}: {_transition(change.before, change.after)}".removesuffix(": ")


def _group(hosts: Sequence[str], verbs: Mapping[str, Sequence[str]]) -> str:
    facts = (f"{verb} {some([code(name) for name in names], _MOST_LISTED)}" for verb, names in verbs.items())
    return f"- {', '.join(map(code, hosts))}: {'; '.join(facts)}"


def _fault(fault: Fault) -> str:
    return f"- {code(str(fault))}" + (f"\n  - {code(fault.remedy)}" if fault.remedy else "")


def _hold(review: Review, held: Objection) -> str:
    text = f"{code(check.name_of(held))} **{held.code.replace('_', ' ')}**: {code(held.reason)}\n\n{held.advice}"
    command = check.clearing_command(review, held)
    return f"{text}\n\n{fenced('sh', [command])}" if command else text


def _summary(review: Review, change: SkillChange) -> str:
    facts = "\n".join(_facts(review, change))
    return f"#### {code(check.name_of(change))}: {check.standing(review, change)}\n\n{facts}".rstrip()


def _facts(review: Review, change: SkillChange) -> Iterator[str]:
    if source := check.origin(review, change):
        yield f"- From {code(source)}"
    if licence := check.licence_of(change):
        yield f"- {code(licence)}"
    for field, before, after in change.settings[:_MOST_LISTED]:
        yield f"- {code(field)}: {_transition(shown(before), shown(after))}"
    yield from _rest(len(change.settings), "- and {} more settings")
    if (history := change.history) and history.total:
        yield f"- {check.history_title(history)}:"
        for commit in history.commits[:_MOST_LISTED]:
            yield f"  - {code(commit.id[:7])} {code(commit.subject)} by {code(commit.author)}"
        yield from _rest(history.total, "  - and {} more")
    for verb, values in check.new_capabilities(change):
        names = [*map(code, values[:_MOST_LISTED]), *_rest(len(values), "and {} more")]
        yield f"- **Now {verb}** {', '.join(names)}"
    for finding in change.findings[:_MOST_LISTED]:
        place = code(f"{finding.file}:{finding.line}")
        yield f"- **New {finding.severity}** {code(finding.rule)} at {place}: {code(finding.message)}"
    yield from _rest(len(change.findings), "- and {} more new findings")


def _rest(total: int, template: str) -> list[str]:
    return [template.format(f"{total - _MOST_LISTED:,}")] if total > _MOST_LISTED else []


def _fit_diffs(page: _Page, changes: Sequence[SkillChange], held: set[str]) -> Diffs:
    """Held skills first and code before prose, so that padding cannot push a script off the page."""
    ranks: dict[tuple[bool, bool], list[tuple[str, FileDiff]]] = {}
    for change in changes:
        for file in change.files:
            ranks.setdefault((change.name not in held, not file.is_code), []).append((check.name_of(change), file))
    diffs: Diffs = {}
    missing = shortened = 0
    for _, files in sorted(ranks.items()):
        files.sort(key=lambda pair: sum(map(len, pair[1].lines or ())))
        for position, (name, file) in enumerate(files):
            allowance = min(max(page.room // (len(files) - position), _LEAST_DIFF), page.room)
            block, whole = _folded(file, allowance)
            missing, shortened = missing + (not block), shortened + bool(block and not whole)
            diffs[name, file.path] = block
            page.room -= size(block) + 2 if block else 0
    page.left_out += [f"the diffs of {count(missing, 'file')}"] if missing else []
    page.left_out += [f"part of {count(shortened, 'diff')}"] if shortened else []
    return diffs


def _folded(file: FileDiff, allowance: int) -> tuple[str, bool]:
    """As much of the diff as fits, or nothing; and whether that is all of it."""
    if file.lines is None:
        return "", False
    lines = file.lines[2:]  # the summary names the file
    added, removed = (sum(line.startswith(sign) for line in lines) for sign in "+-")
    kind = "mode changed" if file.change == "mode" else file.change
    summary = f"<details><summary>{html_code(file.path)} {kind}, +{added:,} -{removed:,}</summary>"
    keep = spent = 0
    while keep < len(lines) and (spent := spent + len(lines[keep]) + 1) < allowance:
        keep += 1
    while size(summary) < allowance:
        note = f"\n\n{count(len(lines) - keep, 'more line')} left out." if keep < len(lines) else ""
        block = f"{summary}\n\n{fenced('diff', lines[:keep])}{note}\n\n</details>"
        if size(block) + 2 <= allowance:
            return block, not note
        if keep == 0:
            break
        keep = keep * 9 // 10
    return "", False
