"""What a host says of itself in a report. Only these fields leave it."""

from reconciler import __version__
from reconciler.app.host_resources import HostResource, host_resources
from reconciler.app.status import Status, status
from reconciler.fleet.view import HostReport, ReportedHold, ReportedResource
from reconciler.hermes.home import Home
from reconciler.host.applied import read_applied_if_whole
from reconciler.host.attempts import read_attempt
from reconciler.host.inventory import read_inventory
from reconciler.host.revoked_copies import is_revoked_copy
from reconciler.model.address import Address
from reconciler.model.errors import ReconcilerError, disk_fault
from reconciler.model.inventory import Inventory
from reconciler.plan.changes import address_of


def host_report(home: Home) -> HostReport:
    """Without `instance` and `sent_at`, and not yet masked. A host that cannot look at itself reports that."""
    try:
        return _report_of(status(home.root))
    except ReconcilerError as error:
        faults = error.faults
    except OSError as error:
        faults = (disk_fault(error),)
    attempt = read_attempt(home.store)
    report = _blank(_host_name(home), home)
    return report._replace(errors=tuple(map(str, faults)), last_attempt=attempt.time if attempt else None)


def _blank(host: str, home: Home) -> HostReport:
    return HostReport(host=host, home=str(home.root), instance="", sent_at=0, release=__version__)


def _host_name(home: Home) -> str:
    try:
        return read_inventory(home.store).host_name()
    except (ReconcilerError, OSError):
        return Inventory().host_name()


def _report_of(found: Status) -> HostReport:
    inventory, attempt = found.inventory, found.attempt
    applied, following = read_applied_if_whole(found.home.store), found.following
    revoked = dict.fromkeys(address_of(hold) for hold in found.held if is_revoked_copy(hold))
    drift = {each.address: each.state for each in found.drift}

    def reported(resource: HostResource) -> ReportedResource:
        address = Address(resource.target, resource.kind, resource.name)
        return ReportedResource(
            *address,
            managed=resource.managed,
            owner=resource.owner,
            version=resource.version,
            commit=resource.commit,
            digest=resource.digest,
            verdict=resource.verdict,
            drift=drift.get(address) if resource.place is None else None,
            revoked=address in revoked,
        )

    return _blank(found.host, found.home)._replace(
        state=inventory.state_name,
        source=following.url or (applied.source if applied else None),
        ref=following.ref if following.url else found.ref,
        path=following.path or (applied.folder if applied else None),
        checks_signatures=following.signers is not None,
        groups=tuple(found.groups),
        revision=inventory.revision,
        attempted_revision=attempt.revision if attempt else None,
        last_attempt=attempt.time if attempt else None,
        digest=inventory.digest,
        paused=inventory.paused is not None,
        errors=tuple(dict.fromkeys((*(attempt.errors if attempt else ()), *found.errors))),
        held=tuple(ReportedHold(*address_of(hold), hold.code, hold.reason) for hold in found.held),
        drift=tuple(drift),
        revoked=tuple(revoked),
        resources=tuple(map(reported, host_resources(found))),
    )
