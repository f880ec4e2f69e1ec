"""What `vet` decided, as text and as JSON."""

import shlex
from collections.abc import Iterator, Sequence
from shlex import quote
from typing import Any

from reconciler.app.vet import Vetted, Vetting
from reconciler.model.errors import DegradedError
from reconciler.model.spec import SandboxGrant, SandboxLimits
from reconciler.model.text import count
from reconciler.report.dispatch_discover import NOTHING_MATCHED, tier_number
from reconciler.report.lines import Line, Tone
from reconciler.report.parts import finding_text, tier_text, warning_lines

_NO_ENGINE = "no container engine answers, so its scripts cannot run"
_TONES: dict[str, Tone] = {"approved": "good", "reused": "good", "blocked": "bad", "error": "bad"}
_WOULD = {"admitted": "it would be vaulted", "awaiting_approval": "it would await confirmation"}


def vetting_data(vetting: Vetting) -> dict[str, Any]:
    return {
        "task": vetting.task,
        "results": [_result_data(result, vetting.engine_ready, vetting.limits) for result in vetting.results],
        "warnings": list(vetting.warnings),
        "note": None if vetting.results else NOTHING_MATCHED,
    }


def _result_data(result: Vetted, engine_ready: bool, limits: SandboxLimits) -> dict[str, Any]:
    decision = result.decision
    return {
        "name": result.target.name,
        "identifier": _identifier(result),
        "digest": result.digest,
        "trust": result.tier.name,
        "tier": tier_number(result.tier, result.sandboxed),
        "verdict": decision.verdict if decision else None,
        "findings": [finding._asdict() for finding in decision.findings] if decision else [],
        "vaulted": result.vault_path is not None,
        "vault_path": str(result.vault_path) if result.vault_path else None,
        "sandboxed": result.sandboxed,
        "sandbox_status": "not-needed" if not result.sandboxed else "ready" if engine_ready else "no-engine",
        "sandbox": _sandbox_data(result.sandbox, limits) if result.sandbox else None,
        "granted_tools": list(result.tools.granted) if result.tools else [],
        "withheld_tools": list(result.tools.withheld) if result.tools else [],
        "status": result.status,
        "degraded": isinstance(result.error, DegradedError),
        "warning": "; ".join(_warnings(result, engine_ready)) or None,
        "command_preview": result.run_command,
        "confirm_command": _confirm_command(result),
        "add_command": result.add_command,
        "error": str(result.error) if result.error and result.status != "reused" else None,
        "remedy": result.error.faults[0].remedy or None if result.error else None,
    }


def _sandbox_data(grant: SandboxGrant, limits: SandboxLimits) -> dict[str, Any]:
    return {
        "image": grant.image or limits.image,
        "network": grant.network,
        "workdir": grant.workdir,
        "env": list(grant.env),
        "memory": limits.memory,
        "timeout": limits.timeout,
        "inputs": list(limits.inputs),
        "outputs": list(limits.outputs),
    }


def vetting_lines(vetting: Vetting) -> Iterator[Line]:
    for result in vetting.results:
        yield from _result_lines(result, vetting.engine_ready, vetting.limits)
    if not vetting.results:
        yield Line(NOTHING_MATCHED)
    yield from warning_lines(vetting.warnings)


def _result_lines(result: Vetted, engine_ready: bool, limits: SandboxLimits) -> Iterator[Line]:
    decision = result.decision
    tier = tier_text(result.tier.name, sandboxed=result.sandboxed)
    facts = f"{decision.verdict}, {tier}" if decision else tier
    yield Line(f"{_identifier(result)}: {result.status} ({facts})", _TONES.get(result.status, "warning"))
    if result.digest:
        yield Line(f"  {result.digest}", "quiet")
    for finding in decision.findings if decision else ():
        yield Line(f"  {finding_text(finding)}")
    yield from (Line(f"  {warning}", "warning") for warning in _warnings(result, engine_ready))
    if result.error and not decision:
        yield Line(f"  {result.error}", "bad")
        yield Line(f"  {result.error.faults[0].remedy}")
    yield from _grant_lines(result, limits)
    if command := _confirm_command(result):
        yield Line(f"  Once a person agrees: {command}")
    if result.vault_path:
        yield Line(f"  Hand it to a harness: reconcile inject --name {quote(result.target.name)}")
        if result.run_command:
            yield Line(f"  Run a script: {result.run_command}")
        if result.add_command:
            yield Line(f"  It is ad hoc. To keep it: {result.add_command}")


def _grant_lines(result: Vetted, limits: SandboxLimits) -> Iterator[Line]:
    if result.tools is None:
        return
    own = ["reading its own directory"]
    if result.sandbox and result.run_command:
        own.append("`reconcile run` for its own scripts")
    yield Line(f"  Granted when injected: {', '.join([*own, *result.tools.granted])}")
    if result.tools.withheld:
        yield Line(f"  Declared, and not granted: {', '.join(result.tools.withheld)}")
    if result.run_command is None:
        return
    if result.sandbox is None:
        yield Line("  No sandbox: an agent runs its scripts on the host")
        return
    rights = [
        f"image {result.sandbox.image or limits.image}",
        "the network" if result.sandbox.network else "no network",
        *(["the current directory, writable"] if result.sandbox.workdir else []),
        *(f"${name}" for name in result.sandbox.env),
        f"{limits.memory} of memory",
        count(limits.timeout, "second"),
    ]
    yield Line(f"  Sandbox: {'; '.join(rights)}")
    yield Line(
        f"  A caller may pass it files from {_places(limits.inputs)}, and take files to {_places(limits.outputs)}"
    )


def _places(folders: Sequence[str]) -> str:
    return " or ".join("the current directory" if folder == "." else folder for folder in folders) or "nowhere"


def _warnings(result: Vetted, engine_ready: bool) -> Iterator[str]:
    if result.status == "dry-run" and result.decision:
        yield _WOULD[result.decision.outcome]
    yield from map(str, result.decision.unread if result.decision else ())
    if result.warning:
        yield result.warning
    if result.status == "reused" and result.error:
        yield f"upstream was not checked: {result.error}"
    if result.sandboxed and result.run_command and not engine_ready:
        yield _NO_ENGINE


def _identifier(result: Vetted) -> str:
    return f"{result.target.index_name or 'local'}/{result.target.name}"


def _confirm_command(result: Vetted) -> str | None:
    if result.status != "awaiting_confirmation":
        return None
    return shlex.join(["reconcile", "vet", "--name", _identifier(result), "--confirm", "--digest", result.digest or ""])
