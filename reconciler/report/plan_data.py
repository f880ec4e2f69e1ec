"""A plan, or what an apply did, as JSON."""

from typing import Any, assert_never

from reconciler.app.requests import Outcome
from reconciler.host.rescue import Rescued
from reconciler.model.address import HOME
from reconciler.plan.changes import Change, Hold, Plan, TreeChange, ValueChange, VaultChange
from reconciler.report.errors import fault_data
from reconciler.report.plan import needs_restart, value_summary


def outcome_data(outcome: Outcome) -> dict[str, Any]:
    plan = outcome.plan
    return {
        "plan_id": plan.id,
        "revision": outcome.revision,
        "attempted_revision": outcome.attempted,
        "host": outcome.host,
        "applied": outcome.applied,
        "changes": [_change_data(change, plan) for change in outcome.changes],
        "held": [hold_data(hold) for hold in plan.held],
        "skipped": [skip._asdict() for skip in plan.skipped],
        "unmanaged": [stranger.address._asdict() | {"place": stranger.folder} for stranger in plan.unmanaged],
        "upkeep": {"manifest_lines": outcome.relisted, "bytecode": outcome.swept},
        "rescued": [rescued_data(entry) for entry in outcome.rescued],
        "revocations": {"added": list(plan.revoked), "lifted": plan.lifted},
        "warnings": outcome.warnings,
        "errors": [fault_data(fault) for fault in (*outcome.faults, *outcome.degraded)],
        "diffs": {name: "\n".join(lines) for name, lines in outcome.diffs.items()},
    }


def rescued_data(entry: Rescued) -> dict[str, Any]:
    return {"name": entry.name, "path": str(entry.path), **unless_home(entry.target)}


def unless_home(target: str) -> dict[str, str]:
    return {} if target == HOME else {"target": target}


def hold_data(hold: Hold) -> dict[str, Any]:
    return hold._asdict() | {"files": [file.path for file in hold.files]}


def _change_data(change: Change, plan: Plan) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": change.kind, "name": change.name, "action": change.action}
    data |= {"reason": change.reason, "files": [], "target": change.target, "restart": needs_restart(change)}
    match change:
        case TreeChange():
            data |= {"files": [file.path for file in change.files], "file_changes": dict(change.files)}
            data["rescue"] = change.rescue or bool(change.displaces)
            if skill := change.after or change.before:
                data |= {"folder": skill.folder, "digest": skill.digest}
            if change.after and change.after.digest in plan.licences:
                data["licence"] = plan.licences[change.after.digest]
        case VaultChange():
            data["digest"] = change.digest
        case ValueChange():
            data["reason"] = change.reason or value_summary(change)
            data |= {"rescue": change.rescue} | ({"digest": change.digest} if change.digest else {})
        case _:
            assert_never(change)
    return data
