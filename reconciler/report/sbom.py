"""A bill of materials as CycloneDX 1.6. It holds no clock, so one state always gives the same bytes."""

import json
import uuid
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from reconciler import __version__
from reconciler.app.sbom import Bill, Component
from reconciler.model.address import MCP_SERVER, PLUGIN, SKILL
from reconciler.model.gated import bare_name
from reconciler.model.lock import DEFAULT_SOURCE, Pin
from reconciler.model.tree import short
from reconciler.model.urls import source_key

if TYPE_CHECKING:
    from reconciler.app.host_resources import HostResource

_TOOL = "hermes-reconciler"
_TYPES = {SKILL: "library", PLUGIN: "library", MCP_SERVER: "application"}


def cyclonedx(bill: Bill) -> dict[str, Any]:
    return _document(bill.name, [_component(component) for component in bill.components])


def host_cyclonedx(host: str, resources: Sequence["HostResource"]) -> dict[str, Any]:
    return _document(host, [_host_component(resource) for resource in resources])


def _host_component(resource: "HostResource") -> dict[str, Any]:
    reference = f"{resource.kind}:{resource.name}@{resource.target}" + (f"#{resource.place}" if resource.place else "")
    entry: dict[str, Any] = {"type": _TYPES.get(resource.kind, "data"), "bom-ref": reference, "name": resource.name}
    if version := resource.version or resource.commit:
        entry["version"] = version
    if resource.digest:
        entry["hashes"] = _hashes(resource.digest)
    if resource.url:
        entry["externalReferences"] = [{"type": "distribution", "url": _as_uri(resource.url)}]
    facts = resource._asdict() | {"managed": json.dumps(resource.managed), "name": None, "version": None, "url": None}
    return entry | {"properties": _properties(facts)}


def _hashes(digest: str) -> list[dict[str, str]]:
    return [{"alg": "SHA-256", "content": digest.removeprefix("sha256:")}]


def _properties(facts: Mapping[str, str | None]) -> list[dict[str, str]]:
    return [{"name": f"{_TOOL}:{name}", "value": value} for name, value in facts.items() if value]


def _document(name: str, components: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    content = {
        "metadata": {
            "tools": {"components": [{"type": "application", "name": _TOOL, "version": __version__}]},
            "component": {"type": "application", "bom-ref": "state", "name": name},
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
        "groups": component.group or ",".join(skill.groups),
        "path": pin.path if pin else skill.local,
    }
    entry: dict[str, Any] = {
        "type": _TYPES.get(skill.kind, "data"),
        "bom-ref": f"{skill.kind}:{bare_name(skill.name)}" + (f"#{component.group}" if component.group else ""),
        "name": bare_name(skill.name),
        "version": pin.commit if pin else component.version or short(component.digest),
        "hashes": _hashes(component.digest),
    }
    if pin:
        entry["purl"] = _purl(bare_name(skill.name), pin)
        entry["externalReferences"] = [
            {"type": "vcs" if pin.type == DEFAULT_SOURCE else "distribution", "url": _as_uri(pin.url)}
        ]
        properties |= {"ref": pin.ref, "verdict": pin.verdict, "llm_verdict": pin.llm_verdict}
    return entry | {"properties": _properties(properties | {"kind": None if skill.kind == SKILL else skill.kind})}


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
