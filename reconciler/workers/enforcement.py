"""Acts on the audit of a turn: updates the manifest, reverts what was out of scope, and logs both."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from reconciler.host.rescue import Rescue
from reconciler.model.errors import DegradedError
from reconciler.model.text import count, some
from reconciler.model.tree import parents_of
from reconciler.workers.baseline import Baseline, BaselineFiles, read_baseline
from reconciler.workers.commits import Move
from reconciler.workers.diff import with_diff
from reconciler.workers.ignored import outermost, sweep_bytecode
from reconciler.workers.journal import Journal
from reconciler.workers.postflight import Findings, audit, how, merged
from reconciler.workers.revert import keep_originals, revert_files, revert_move
from reconciler.workers.scope import Scope
from reconciler.workers.staging_area import INDEX
from reconciler.workers.task import Manifest, Turn, Violation

_MOST_IGNORED = 200


def enforce_scope(
    journal: Journal, turn: Turn, until: float | None, *, may_revert: bool, by_tools: Mapping[str, Violation] = {}
) -> None:
    """`by_tools` are the violations that the turn's tool calls show, by path."""
    violations = tuple(by_tools.values())
    if journal.task.brief.scope.watched:
        violations = _audit_workspace(journal, turn, until, by_tools, may_revert=may_revert)
    elif violations:
        _record(journal, journal.outcome().manifest, violations)
    if violations:
        reverted = count(sum(violation.reverted for violation in violations), "was", "were")
        journal.log("violation", f"{some([v.path for v in violations])}: out of scope; {reverted} reverted")


def _audit_workspace(
    journal: Journal, turn: Turn, until: float | None, by_tools: Mapping[str, Violation], *, may_revert: bool
) -> tuple[Violation, ...]:
    brief, home = journal.task.brief, journal.store.home
    try:
        baseline = read_baseline(home, brief.worker.id)
    except DegradedError:
        journal.save(turn._replace(open=False, error="it could not be audited"))  # an open turn would block every task
        raise
    findings, saved = audit(home, brief, baseline, until, by_tools), BaselineFiles.of(home, brief.worker.id)
    earlier = journal.outcome().manifest
    manifest = earlier._replace(
        artifacts=merged(earlier.artifacts, findings.changes),
        ignored=tuple(outermost({*earlier.ignored, *findings.ignored}))[:_MOST_IGNORED],
        diff=with_diff(earlier.diff, findings.changes, brief, baseline, saved),
    )
    audited = findings.stray_files + tuple(_violation(move, brief.scope) for move in findings.stray_moves)
    others = tuple(_beyond_the_audit(by_tools, audited, earlier, until))
    _record(journal, manifest, audited + others)  # before the revert, which erases the evidence
    try:
        sweep_bytecode(findings.ignored, brief.scope)
    except OSError as error:  # the turn must still be closed, or it would block every task
        journal.warn(f"bytecode outside the write roots could not be deleted: {error}")
    if audited and brief.worker.auto_revert:
        rescue = _rescue_directory(journal)
        if may_revert:
            audited = _revert(findings, brief.scope, baseline, saved, rescue)
        else:
            journal.warn("nothing was reverted: the turn's end is not known, so these may be a person's edits")
        audited = tuple(keep_originals(audited, baseline, saved, Path(f"{rescue}.before")))
        _record(journal, manifest, audited + others)
    for warning in findings.warnings:
        journal.warn(warning)
    if findings.changes:
        journal.log("changed", some([change.path for change in findings.changes]))
    if findings.ignored:
        journal.log("ignored", some(list(outermost(findings.ignored))))
    return audited + others


def _beyond_the_audit(
    by_tools: Mapping[str, Violation], audited: Sequence[Violation], earlier: Manifest, until: float | None
) -> Iterator[Violation]:
    """What is outside the workspace, or was written and is now as it was before."""
    # A turn that was left running had a first audit then, and the task may have been continued since.
    recorded = earlier.standing if until is None else earlier.violations
    known = {violation.path for violation in (*audited, *recorded)}
    for path, violation in by_tools.items():
        if path in known:
            continue
        is_audited = violation.kind == "file" and not os.path.isabs(path) and until is None
        is_unchanged = is_audited and ".git" not in path.split("/")
        yield violation._replace(reverted=True).noting("the audit finds no change") if is_unchanged else violation


def _record(journal: Journal, earlier: Manifest, violations: tuple[Violation, ...]) -> None:
    """Save the manifest. An interrupted audit is repeated, so a violation that is already recorded is replaced."""
    paths = {violation.path for violation in violations}
    others = tuple(v for v in earlier.violations if v.reverted or v.path not in paths)
    journal.store.save_manifest(journal.task, earlier._replace(violations=others + violations))


def _violation(move: Move, scope: Scope) -> Violation:
    outside = [os.path.relpath(path, scope.watched) for path in move.paths if not scope.may_write(path)]
    note = f"it touches {some(outside)}" if outside else "the task may write nothing"
    return Violation(move.ref, how(move.old, move.new), "staged" if move.ref == INDEX else "commit", note=note)


def _rescue_directory(journal: Journal) -> Path:
    stamp = f"{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}.{os.urandom(3).hex()}"
    return Rescue(journal.store.home.store).root / f"worker-{journal.task.brief.worker.id}" / stamp


def _caches_in_stray_folders(findings: Findings, baseline: Baseline) -> tuple[Violation, ...]:
    """They are no violations, but a folder cannot be removed while it holds them."""
    before, strays = baseline.snapshot.entries, (violation.path for violation in findings.stray_files)
    new = {name for name in strays if name not in before or before[name].kind in ("file", "link")}
    return tuple(Violation(name, "created", "file") for name in findings.ignored if new.intersection(parents_of(name)))


def _revert(
    findings: Findings, scope: Scope, baseline: Baseline, saved: BaselineFiles, rescue: Path
) -> tuple[Violation, ...]:
    caches = _caches_in_stray_folders(findings, baseline)
    reverted = revert_files(findings.stray_files + caches, baseline, saved, rescue)
    violations = tuple(violation for violation in reverted if violation.path not in findings.ignored)
    if history := baseline.history:
        for move in findings.stray_moves:
            violations += (revert_move(_violation(move, scope), move, history, saved, rescue.name),)
    return violations
