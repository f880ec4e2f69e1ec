"""A bill of materials as CycloneDX 1.6. It holds no clock, so one state always gives the same bytes."""

import json
import uuid
from typing import Any
from urllib.parse import quote

from reconciler import __version__
from reconciler.app.sbom import Bill, Component
from reconciler.model.lock import DEFAULT_SOURCE, Pin
from reconciler.model.tree import short
from reconciler.model.urls import source_key

_TOOL = "hermes-reconciler"


def cyclonedx(bill: Bill) -> dict[str, Any]:
    components = [_component(component) for component in bill.components]
    content = {
        "metadata": {
            "tools": {"components": [{"type": "application", "name": _TOOL, "version": __version__}]},
            "component": {"type": "application", "bom-ref": "state", "name": bill.name},
        },
        "components": components,
        "dependencies": [{"ref": "state", "dependsOn": [component["bom-ref"] for component in components]}],
    }
    return {
        "$schema": "http://cyclonedx.org/schema/bom-1.6.schema.json",
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "serialNumber": uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(content)).urn,
        "version": 1,
        **content,
    }


def _component(component: Component) -> dict[str, Any]:
    skill, pin = component.skill, component.pin
    properties = {
        "digest": component.digest,
        "trust": component.tier,
        "approved": json.dumps(component.approved),
        "revoked": json.dumps(component.revoked),
        "groups": ",".join(skill.groups),
        "path": pin.path if pin else skill.local,
    }
    entry: dict[str, Any] = {
        "type": "library",
        "bom-ref": f"skill:{skill.name}",
        "name": skill.name,
        "version": pin.commit if pin else short(component.digest),
        "hashes": [{"alg": "SHA-256", "content": component.digest.removeprefix("sha256:")}],
    }
    if pin:
        entry["purl"] = _purl(skill.name, pin)
        entry["externalReferences"] = [
            {"type": "vcs" if pin.type == DEFAULT_SOURCE else "distribution", "url": _as_uri(pin.url)}
        ]
        properties |= {"ref": pin.ref, "verdict": pin.verdict, "llm_verdict": pin.llm_verdict}
    listed = [{"name": f"{_TOOL}:{name}", "value": value} for name, value in properties.items() if value]
    return entry | {"properties": listed}


def _purl(name: str, pin: Pin) -> str:
    if pin.type != DEFAULT_SOURCE:
        return f"pkg:generic/{quote(name, safe='')}@{pin.commit}?repository_url={quote(pin.url, safe=':')}"
    host, *path = source_key(pin.url)
    subpath = "" if pin.path == "." else f"#{quote(pin.path)}"
    if host == "github.com" and len(path) == 2:
        return f"pkg:github/{quote('/'.join(path))}@{pin.commit}{subpath}"
    return (
        f"pkg:generic/{quote(name, safe='')}@{pin.commit}?vcs_url={quote(f'git+{_as_uri(pin.url)}', safe=':')}{subpath}"
    )


def _as_uri(url: str) -> str:
    """Git's `user@host:path` is no URI."""
    if "://" not in url and ":" in url.partition("/")[0]:
        url = "ssh://" + url.replace(":", "/", 1)
    return quote(url, safe=":/@~+")
