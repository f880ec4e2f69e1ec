"""Acts on the audit of a turn: updates the manifest, reverts what was out of scope, and logs both."""

import os
import time
from pathlib import Path

from reconciler.host.rescue import Rescue
from reconciler.model.errors import DegradedError
from reconciler.model.text import count, some
from reconciler.workers.baseline import Baseline, BaselineFiles, read_baseline
from reconciler.workers.commits import Move
from reconciler.workers.journal import Journal
from reconciler.workers.postflight import Findings, audit, how, merged
from reconciler.workers.revert import keep_originals, revert_files, revert_move
from reconciler.workers.scope import Scope
from reconciler.workers.task import Manifest, Turn, Violation


def enforce_scope(journal: Journal, turn: Turn, until: float | None, *, may_revert: bool) -> None:
    brief, home = journal.task.brief, journal.store.home
    try:
        baseline = read_baseline(home, brief.worker.id)
    except DegradedError:
        journal.save(turn._replace(open=False, error="it could not be audited"))  # an open turn would block every task
        raise
    findings = audit(home, brief.scope, baseline, until)
    violations = findings.stray_files + tuple(_violation(move, brief.scope) for move in findings.stray_moves)
    earlier = journal.outcome().manifest
    _record(journal, earlier, findings, violations)  # before the revert, which erases the evidence
    if violations and brief.worker.auto_revert:
        saved, rescue = BaselineFiles.of(home, brief.worker.id), _rescue_directory(journal)
        if may_revert:
            violations = _revert(findings, brief.scope, baseline, saved, rescue)
        else:
            journal.warn("nothing was reverted: the turn's end is not known, so these may be a person's edits")
        violations = tuple(keep_originals(violations, baseline, saved, Path(f"{rescue}.before")))
        _record(journal, earlier, findings, violations)
    for warning in findings.warnings:
        journal.warn(warning)
    if findings.changes:
        journal.log("changed", some([change.path for change in findings.changes]))
    if violations:
        reverted = count(sum(violation.reverted for violation in violations), "was", "were")
        journal.log("violation", f"{some([v.path for v in violations])}: out of scope; {reverted} reverted")


def _record(journal: Journal, earlier: Manifest, findings: Findings, violations: tuple[Violation, ...]) -> None:
    """Save the manifest. An interrupted audit is repeated, so a violation that is already recorded is replaced."""
    paths = {violation.path for violation in violations}
    others = tuple(v for v in earlier.violations if v.reverted or v.path not in paths)
    artifacts = merged(earlier.artifacts, findings.changes)
    journal.store.save_manifest(journal.task, Manifest(artifacts, others + violations))


def _violation(move: Move, scope: Scope) -> Violation:
    outside = [os.path.relpath(path, scope.watched) for path in move.paths if not scope.may_write(path)]
    note = f"it touches {some(outside)}" if outside else "the task may write nothing"
    return Violation(move.ref, how(move.old, move.new), "commit", note=note)


def _rescue_directory(journal: Journal) -> Path:
    stamp = f"{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}.{os.urandom(3).hex()}"
    return Rescue(journal.store.home.store).root / f"worker-{journal.task.brief.worker.id}" / stamp


def _revert(
    findings: Findings, scope: Scope, baseline: Baseline, saved: BaselineFiles, rescue: Path
) -> tuple[Violation, ...]:
    violations = revert_files(findings.stray_files, baseline, saved, rescue)
    if history := baseline.history:
        for move in findings.stray_moves:
            violations += (revert_move(_violation(move, scope), move, history, saved, rescue.name),)
    return violations
