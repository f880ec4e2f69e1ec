"""A made-up fleet of any size, for the page's tests, its picture and its benchmark."""

import hashlib

from reconciler.fleet.view import BadReport, Fleet, FleetHost, Head, HostReport, ReportedHold, ReportedResource

NOW = 1_790_000_000.0
SOURCE = "https://git.example.com/acme/skills"
_RINGS = ("staging", "prod", "prod", "laptops", "prod")


def _hash(text):
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


HEAD, EARLIER = _hash("head")[:40], _hash("earlier")[:40]


def resource(name, version=None, kind="skill", **changes):
    content = _hash(f"{name} {version}")
    made = ReportedResource(
        "hermes", kind, name, True, "reconciler", version, content[24:], f"sha256:{content}", "PASS"
    )
    return made._replace(**changes)


def unmanaged(name, **changes):
    return resource(name, managed=False, owner="unknown", commit=None, **changes)


def host(name, *resources, behind=False, silent=False, **fields):
    sent = NOW - (3 * 86400 if silent else 60 * (2 + int(_hash(name), 16) % 13))
    revision = EARLIER if behind else HEAD
    report = HostReport(name, "/home/agent/.hermes", name, sent, "0.1.0", "acme", SOURCE, "main")._replace(
        revision=revision,
        attempted_revision=revision,
        last_attempt=sent,
        resources=resources,
        drift=tuple(each.address for each in resources if each.drift),
        revoked=tuple(each.address for each in resources if each.revoked),
    )
    return FleetHost(name, name, report._replace(**fields), behind, silent)


def fleet_of(*hosts, **fields):
    by_label = tuple(sorted(hosts, key=lambda each: each.label))
    return Fleet("/srv/reports", NOW, by_label, head=Head("acme", SOURCE, "main", HEAD))._replace(**fields)


def sample_fleet(hosts, resources=100):
    """Staging has a newer gcloud, each laptop has a skill of its own, and one host in 200 has each kind of trouble."""
    shared = [resource("files", "1.4.2", "mcp_server"), resource("tracker", "0.9.1", "plugin"), resource("cloud-run")]
    shared += [resource(f"runbook-{number:02}", f"1.{number % 7}.0") for number in range(resources - len(shared) - 2)]
    bad = BadReport("kiosk-2.json", "it is not JSON")
    return fleet_of(*(_sample_host(number, shared) for number in range(hosts)), bad_reports=(bad,))


def _sample_host(number, shared):
    ring, trouble = _RINGS[number % len(_RINGS)], number % 200
    is_silent = trouble == 8
    own = [
        resource("gcloud", "2.1.0" if ring == "staging" else "2.0.3"),
        resource("house-style", "3.2", drift="edited" if trouble == 6 else None),
    ]
    fields = {"groups": (ring,), "silent": is_silent, "behind": is_silent or trouble == 2}
    if ring == "laptops":
        own.append(unmanaged(f"notes-{number}"))
    if is_silent:
        own.append(resource("pdf-tools", "0.4.0", revoked=True))
    if trouble == 2:
        fields["errors"] = (f"cannot fetch {SOURCE}: the connection timed out",)
    if trouble == 5:
        fields["held"] = (
            ReportedHold("hermes", "skill", "spanner", "awaiting_approval", "audit WARN: download-and-run"),
        )
    return host(f"{ring.removesuffix('s')}-{number:04}", *own, *shared, **fields)
