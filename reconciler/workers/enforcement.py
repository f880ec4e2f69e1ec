"""Acting on a turn's audit: the manifest, the reverts and the log."""

import time

from reconciler.model.errors import DegradedError
from reconciler.model.text import count, some
from reconciler.workers.baseline import Baseline, Shelf, read_baseline
from reconciler.workers.journal import Journal
from reconciler.workers.postflight import Findings, audit, how, merged
from reconciler.workers.revert import revert_files, revert_move
from reconciler.workers.task import Manifest, Turn, Violation


def enforce_scope(journal: Journal, turn: Turn, until: float | None, *, may_revert: bool) -> None:
    task, home = journal.task, journal.store.home
    try:
        baseline = read_baseline(home, task.brief.worker.id)
    except DegradedError:
        journal.save(
            turn._replace(open=False, error="it could not be audited")
        )  # or it would block all tasks
        raise
    findings = audit(home, task.brief.scope, baseline, until)
    earlier = journal.outcome().manifest
    artifacts = merged(earlier.artifacts, findings.changes)
    violations = findings.stray_files + _stray_commits(findings, baseline, journal)
    journal.store.save_manifest(task, Manifest(artifacts, earlier.violations + violations))
    if violations and task.brief.worker.auto_revert and may_revert:
        violations = _revert(journal, findings, baseline, violations[len(findings.stray_files) :])
        journal.store.save_manifest(task, Manifest(artifacts, earlier.violations + violations))
    elif violations and task.brief.worker.auto_revert:
        journal.warn(
            "nothing was reverted: when the turn ended is not known, so these may be a person's edits"
        )
    for warning in findings.warnings:
        journal.warn(warning)
    if findings.changes:
        journal.log("changed", some([change.path for change in findings.changes]))
    if violations:
        reverted = count(sum(violation.reverted for violation in violations), "was", "were")
        journal.log("violation", f"{some([v.path for v in violations])}: out of scope; {reverted} reverted")


def _stray_commits(findings: Findings, baseline: Baseline, journal: Journal) -> tuple[Violation, ...]:
    scope, prefix = journal.task.brief.scope, f"{baseline.snapshot.root}/"
    violations = []
    for move in findings.stray_moves:
        outside = [path.removeprefix(prefix) for path in move.paths if not scope.may_write(path)]
        note = f"it touches {some(outside)}" if outside else "the task may write nothing"
        violations.append(Violation(move.ref, how(move.old, move.new), "commit", note=note))
    return tuple(violations)


def _revert(
    journal: Journal, findings: Findings, baseline: Baseline, commits: tuple[Violation, ...]
) -> tuple[Violation, ...]:
    task, home = journal.task, journal.store.home
    shelf, name = Shelf.of(home, task.brief.worker.id), f"task-{task.id}-{time.time_ns():x}"
    files = revert_files(findings.stray_files, baseline, shelf, home.ours / "rescue" / name)
    if baseline.history is None:
        return files
    pairs = zip(commits, findings.stray_moves, strict=True)
    return files + tuple(
        revert_move(violation, move, baseline.history, shelf, name) for violation, move in pairs
    )
