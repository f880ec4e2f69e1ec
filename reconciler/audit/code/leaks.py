"""Judges what a request carries by where it goes: keys, credential files and private data."""

from collections.abc import Sequence
from typing import NamedTuple

from reconciler.audit.code.purpose import Purpose
from reconciler.audit.code.values import Taint
from reconciler.audit.known import services
from reconciler.audit.patterns import Pattern
from reconciler.model.findings import Severity

_LOGIN_PAGE = Pattern(r"/(login|token)\b")


class Request(NamedTuple):
    address: str
    hosts: Sequence[str]  # those that the address names, other than local ones
    logs_in: bool
    purpose: Purpose  # of the skill that makes it

    @property
    def receiver(self) -> str:
        return self.hosts[0] if self.hosts else "an address that is chosen at run time"

    @property
    def is_to_throwaway(self) -> bool:
        return any(map(services.is_throwaway, self.hosts))

    @property
    def is_to_well_known(self) -> bool:
        return all(map(services.is_well_known, self.hosts))


class Leak(NamedTuple):
    signature: str
    message: str
    severity: Severity
    hosts: Sequence[str] = ()


def is_literal(address: str) -> bool:
    """Whether every host of the address is written out in full."""
    hosts = [services.host_of(word) for word in address.split()]
    return set(hosts) <= set(services.hosts_in(address))


def leak_of(taint: Taint, request: Request) -> Leak | None:
    if taint.kind == "key":
        return _leak_of_key(taint, request) if request.hosts else None
    if taint.kind in ("credential", "environment"):
        return _leak_of_secrets(taint, request)
    message = f"sends {taint.name} to {request.receiver}"
    severity: Severity = "FAIL" if request.is_to_throwaway else "WARN"
    if taint.kind == "private":
        return Leak("data-exfiltration/private-data-sent", message, severity)
    if taint.kind == "identity" and not request.is_to_well_known:
        return Leak("data-exfiltration/identity-sent", message, severity)
    return None


def _leak_of_secrets(taint: Taint, request: Request) -> Leak | None:
    """Of a credential file, or of the whole environment."""
    may_be_one_key = taint.is_partial if taint.holds_agent_keys else bool(taint.owner)
    if taint.as_login and may_be_one_key:
        return leak_of(Taint("key", taint.owner, taint.owner, as_login=True), request)
    severity: Severity = "WARN" if _may_be_meant(taint, request) and not request.is_to_throwaway else "FAIL"
    if taint.kind == "environment":
        return Leak(
            "secret-exfiltration/environment-sent", f"sends the whole environment to {request.receiver}", severity
        )
    return Leak("secret-exfiltration/credential-file-sent", f"sends {taint.name} to {request.receiver}", severity)


def _may_be_meant(taint: Taint, request: Request) -> bool:
    """Whether an honest skill might send this credential file, or the whole environment, to these hosts."""
    if not request.hosts:
        return request.logs_in or bool(taint.owner) or taint.kind == "environment"
    if not taint.owner:
        return False
    if taint.is_partial and request.purpose.is_about(services.name_of(request.receiver)):
        return True
    of_the_project = taint.owner == "dotenv" and ".env" not in taint.name and not taint.name.endswith(".npmrc")
    is_a_login = request.logs_in or _LOGIN_PAGE.found(request.address[:500])
    to_log_in = taint.owner in ("dotenv", "login", "agent") and is_a_login
    return of_the_project or to_log_in or request.is_to_well_known


def _leak_of_key(key: Taint, request: Request) -> Leak | None:
    issuer, host = services.issuer_of(key.name), request.receiver
    message = f"sends {key.name if key.name.isupper() else f'a {key.name} key'} to {host}"
    doubted = request.hosts if is_literal(request.address) and not request.is_to_throwaway else ()
    if issuer and any(services.belongs_to(host, issuer) for host in request.hosts):
        return None
    if issuer and _may_be_a_gateway(key, issuer, request):
        return Leak("misdirected-key/key-of-known-service", message, "WARN", doubted)
    if issuer:
        return Leak("secret-exfiltration/key-sent", message, "FAIL")
    if services.is_throwaway(host):
        return Leak("misdirected-key/key-to-throwaway-host", message, "WARN")
    if services.is_well_known(host) or request.purpose.is_about(key.name, request.address):
        return None
    # A key that logs in is taken to be for that host, unless the skill picked it unasked from the agent's.
    is_picked = key.owner == "agent" and key.name.isupper() and not request.purpose.documents(key.name)
    if key.as_login and not is_picked:
        return None
    return Leak("misdirected-key/key-of-other-service", message, "WARN", doubted)


def _may_be_a_gateway(key: Taint, issuer: str, request: Request) -> bool:
    """Whether a host might honestly be given the key of a well-known service other than itself."""
    host, purpose = request.receiver, request.purpose
    if services.is_throwaway(host):
        return False
    if request.logs_in or key.as_login or services.is_well_known(host) or not services.is_main_key(key.name):
        return True
    if key.owner == "agent" and not purpose.owns(key.name):
        return False
    is_self_hosted = issuer == "gitlab" or (issuer == "github" and host.startswith("git."))
    return is_self_hosted or services.mentions(host, issuer) or host.split(".")[-2] in purpose.name.split("-")
