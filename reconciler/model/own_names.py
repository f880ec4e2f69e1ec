"""What a tree says of itself: its name, which must be the declared one, and its version."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from reconciler.model import limits
from reconciler.model.address import PLUGIN, SKILL
from reconciler.model.errors import InputError
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.tree import SKILL_FILE, File, Tree

PLUGIN_MANIFESTS = ("plugin.yaml", "plugin.yml")
_LONGEST_VERSION = 64


class OwnName(NamedTuple):
    name: str | None = None
    file: str = ""
    term: str = "name"


def own_name(kind: str, tree: Tree) -> OwnName:
    if kind == SKILL:
        return OwnName(frontmatter_of(tree).name, SKILL_FILE, "frontmatter name")
    manifest = manifest_in(tree) if kind == PLUGIN else None
    return OwnName(plugin_name_in(manifest.data), manifest.path) if manifest else OwnName()


def own_version(kind: str, tree: Tree) -> str | None:
    """What its author calls this version, where it says."""
    fields: Mapping[str, Any] = {}
    if kind == SKILL:
        fields = frontmatter_of(tree).data
        fields = fields if "version" in fields or not isinstance(fields.get("metadata"), dict) else fields["metadata"]
    elif kind == PLUGIN and (manifest := manifest_in(tree)):
        fields = plugin_manifest(manifest.data) or {}
    version = fields.get("version")
    return str(version)[:_LONGEST_VERSION] if isinstance(version, str | int | float) else None


def manifest_in(tree: Tree) -> File | None:
    return next(filter(None, map(tree.get, PLUGIN_MANIFESTS)), None)


def plugin_name_in(raw: bytes) -> str | None:
    name = (plugin_manifest(raw) or {}).get("name")
    return None if name is None else str(name)


def plugin_manifest(raw: bytes) -> Mapping[str, Any] | None:
    """None when Hermes could not read it. It may be empty."""
    import yaml

    from reconciler.model.yaml_nodes import Loader, parse_documents

    try:
        text = raw.decode()
        parse_documents(text, PLUGIN_MANIFESTS[0], limits.FRONTMATTER_NODES)
        data = yaml.load(text, Loader) or {}
    except (yaml.YAMLError, ValueError, KeyError, InputError):
        return None
    return data if isinstance(data, dict) else None
