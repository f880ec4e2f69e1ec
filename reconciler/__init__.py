"""GitOps for all that gives an agent a capability. docs/library.md describes the names exported here."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reconciler.app.ad_hoc_removal import remove_ad_hoc as remove_ad_hoc
    from reconciler.app.add import AddOptions as AddOptions, add as add
    from reconciler.app.approve import approve as approve
    from reconciler.app.audit import audit_paths as audit_paths
    from reconciler.app.check import check as check
    from reconciler.app.discover import discover as discover
    from reconciler.app.fleet import forget_hosts as forget_hosts, read_fleet as read_fleet
    from reconciler.app.host_resources import host_resources as host_resources
    from reconciler.app.import_lock import import_lock as import_lock
    from reconciler.app.inject import inject as inject
    from reconciler.app.ledger import ledger as ledger
    from reconciler.app.listing import list_skills as list_skills
    from reconciler.app.lock import lock as lock, update as update
    from reconciler.app.outdated import outdated as outdated
    from reconciler.app.promote import promote as promote
    from reconciler.app.reconcile import apply as apply, plan as plan
    from reconciler.app.remove import remove as remove
    from reconciler.app.requests import Outcome as Outcome, Request as Request
    from reconciler.app.revoke import revoke as revoke
    from reconciler.app.rollback import history as history, resume as resume, rollback as rollback
    from reconciler.app.run import run as run
    from reconciler.app.sbom import sbom as sbom
    from reconciler.app.show import show_skill as show_skill
    from reconciler.app.status import status as status
    from reconciler.app.vendor import vendor as vendor
    from reconciler.app.vet import VetRequest as VetRequest, vet as vet
    from reconciler.app.why import why as why
    from reconciler.dispatch.running.sandbox import Streams as Streams
    from reconciler.model.errors import (
        DegradedError as DegradedError,
        Fault as Fault,
        InputError as InputError,
        ReconcilerError as ReconcilerError,
        RefusedError as RefusedError,
    )
    from reconciler.model.findings import Finding as Finding
    from reconciler.model.spec import Waiver as Waiver
    from reconciler.plan.changes import Change as Change, Hold as Hold, Plan as Plan

__version__ = "0.1.0"

# Each is imported when it is first asked for, so that a command pays only for what it uses.
_EXPORTS = {
    "reconciler.app.ad_hoc_removal": ["remove_ad_hoc"],
    "reconciler.app.add": ["AddOptions", "add"],
    "reconciler.app.approve": ["approve"],
    "reconciler.app.audit": ["audit_paths"],
    "reconciler.app.check": ["check"],
    "reconciler.app.discover": ["discover"],
    "reconciler.app.fleet": ["forget_hosts", "read_fleet"],
    "reconciler.app.host_resources": ["host_resources"],
    "reconciler.app.import_lock": ["import_lock"],
    "reconciler.app.inject": ["inject"],
    "reconciler.app.ledger": ["ledger"],
    "reconciler.app.listing": ["list_skills"],
    "reconciler.app.lock": ["lock", "update"],
    "reconciler.app.outdated": ["outdated"],
    "reconciler.app.promote": ["promote"],
    "reconciler.app.reconcile": ["apply", "plan"],
    "reconciler.app.remove": ["remove"],
    "reconciler.app.requests": ["Outcome", "Request"],
    "reconciler.app.revoke": ["revoke"],
    "reconciler.app.rollback": ["history", "resume", "rollback"],
    "reconciler.app.run": ["run"],
    "reconciler.app.sbom": ["sbom"],
    "reconciler.app.show": ["show_skill"],
    "reconciler.app.status": ["status"],
    "reconciler.app.vendor": ["vendor"],
    "reconciler.app.why": ["why"],
    "reconciler.app.vet": ["VetRequest", "vet"],
    "reconciler.dispatch.running.sandbox": ["Streams"],
    "reconciler.model.errors": ["DegradedError", "Fault", "InputError", "ReconcilerError", "RefusedError"],
    "reconciler.model.findings": ["Finding"],
    "reconciler.model.spec": ["Waiver"],
    "reconciler.plan.changes": ["Change", "Hold", "Plan"],
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _EXPORTS.values() for name in names)

    # `plan` is also a subpackage, which Python binds here when it first loads it. The name is for the function.
    import_module("reconciler.plan")
    del globals()["plan"]

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'reconciler' has no attribute {name!r}")
