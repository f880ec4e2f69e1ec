"""Whether a change to the policy or to a worker grants more. In doubt, it does."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from reconciler.model.differences import field_changes
from reconciler.model.spec import Desired, Policy
from reconciler.model.worker import Worker
from reconciler.review.results import TrustChange

Narrows = Callable[[Any, Any], bool]

_REACH = ("artifact_only", "read_roots", "workspace")


def _falls(before: Any, after: Any) -> bool:
    return bool(after < before)


def _rises(before: Any, after: Any) -> bool:
    return bool(after > before)


def _shrinks(before: Any, after: Any) -> bool:
    """None is no limit."""
    return before is None or (after is not None and set(after) <= set(before))


def _harmless(_before: Any, _after: Any) -> bool:
    return True


_POLICY: Mapping[str, Narrows] = {
    **dict.fromkeys(("max_removals", "allow_waivers", "ad_hoc_skills", "ad_hoc_workers", "sandbox.timeout"), _falls),
    **dict.fromkeys(("manifest", "default_engine"), _harmless),
    "llm_review": _rises,
    "on_drift": lambda _, after: after == "repair",
}
_WORKER: Mapping[str, Narrows] = {
    **dict.fromkeys(("toolsets", "skills", "write_roots", "read_roots", "approve_commands"), _shrinks),
    **dict.fromkeys(("max_turns", "timeout", "execution_required"), _falls),
    **dict.fromkeys(("auto_revert", "firewall"), _rises),
    "preset": _harmless,  # what it grants shows in `toolsets` and `write_roots`
    "persistent_transport": _harmless,
    "deny_write_roots": lambda before, after: _shrinks(after, before),
    "groups": lambda before, after: _shrinks(before or None, after or None),
    "search_policy": lambda before, after: _REACH.index(after) < _REACH.index(before),
    "judgment_mode": lambda _, after: after == "manager",
}
_MEANING_OF_NONE = {"write_roots": "the whole workspace", "read_roots": "the whole workspace"}


def shown(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def policy_changes(before: Desired, after: Desired) -> Iterator[TrustChange]:
    def fields(policy: Policy) -> dict[str, Any]:
        return policy._asdict() | {"revoked": None, "sandbox": policy.sandbox._asdict()}

    old, new = before.policy, after.policy
    for entry in sorted(set(old.revoked) - set(new.revoked)):
        yield TrustChange("policy.revoked", "revocation lifted", True, entry)
    for entry in sorted(set(new.revoked) - set(old.revoked)):
        yield TrustChange("policy.revoked", "newly revoked", False, after=entry)
    if fields(old) != fields(new):
        for field, then, now in field_changes(fields(old), fields(new)):
            narrows = _POLICY.get(field)
            widens = narrows is None or not narrows(then, now)
            what = "changed" if narrows in (None, _harmless) else "loosened" if widens else "tightened"
            place = after.places.get(f"policy/{field.replace('.', '/')}")
            yield TrustChange(f"policy.{field}", f"policy {what}", widens, shown(then), shown(now), place)


def worker_changes(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for name, new in after.workers.items():
        subject, old = f"workers.{name}", before.workers.get(name)
        if old is None:
            yield TrustChange(subject, "new worker", True, after=_rights(new))
        elif old != new:
            for field, then, now in field_changes(old.to_data(), new.to_data()):
                narrows = _WORKER.get(field)
                widens = narrows is None or not narrows(then, now)
                what = "changed" if narrows in (None, _harmless) else "widened" if widens else "narrowed"
                yield TrustChange(subject, f"{field} {what}", widens, _value(field, then), _value(field, now))
    for name in sorted(before.workers.keys() - after.workers.keys()):
        yield TrustChange(f"workers.{name}", "worker removed", False)


def _value(field: str, value: Any) -> str | None:
    return _MEANING_OF_NONE.get(field) if value is None else shown(value)


def _rights(worker: Worker) -> str:
    """Its tools, where it writes, and every field that is not the default, but for the free text."""
    default = Worker.from_data(worker.id, {}).to_data()
    return "; ".join(
        f"{field}: {_value(field, value)}"
        for field, value in worker.to_data().items()
        if field in ("toolsets", "write_roots") or (field != "role" and value not in (default[field], None))
    )
