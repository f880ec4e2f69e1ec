"""The settings that a skill declares in `metadata.hermes.config`, and checking values against them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from reconciler.model.errors import Fault, InputError, Place, did_you_mean
from reconciler.model.frontmatter import Frontmatter
from reconciler.model.inventory import same_value

_TYPES: Mapping[str, tuple[type, ...]] = {
    **dict.fromkeys(("string", "str", "path"), (str,)),
    **dict.fromkeys(("integer", "int"), (int,)),
    **dict.fromkeys(("number", "float"), (int, float)),
    **dict.fromkeys(("boolean", "bool"), (bool,)),
    **dict.fromkeys(("array", "list"), (list,)),
    **dict.fromkeys(("object", "mapping", "dict"), (dict,)),
}
_TRUTH = {"yes": True, "on": True, "no": False, "off": False}


class Setting(NamedTuple):
    key: str
    agent_reads: bool  # False for the mapping shape, which Hermes ignores
    default: Any = None
    type: str = ""
    minimum: float | None = None
    maximum: float | None = None


def settings_of(frontmatter: Frontmatter) -> dict[str, Setting]:
    """From Hermes's list of `{key, description, default}`, or a mapping of key to `type`, `min` and so on."""
    declared = frontmatter.hermes.get("config")
    if isinstance(declared, dict) and not isinstance(declared.get("key"), str):
        shapes = ((str(k), v if isinstance(v, dict) else {"default": v}) for k, v in declared.items())
        return {key: _setting(key, fields, agent_reads=False) for key, fields in shapes}
    items = [item for item in (declared if isinstance(declared, list) else [declared]) if isinstance(item, dict)]
    keyed = ((str(item.get("key", "")).strip(), item) for item in reversed(items))
    return {key: _setting(key, item, agent_reads=True) for key, item in keyed if key}


def check_values(
    skill: str,
    values: Mapping[str, Any],
    settings: Mapping[str, Setting],
    places: Mapping[str, Place],
    frontmatter_problem: str = "",
) -> dict[str, Any]:
    """The values by the skill's own keys and in its own types. Raises all their faults at once."""
    checked, faults = {}, []
    for key, value in _flatten(values, settings):
        place = places.get(f"skills/{skill}/config/{key}") or places.get(f"skills/{skill}/config")
        if key not in settings:
            message = f"skill '{skill}' has no setting {key!r}"
            faults.append(
                Fault("config", message, did_you_mean(key, settings, _offer(settings, frontmatter_problem)), place)
            )
            continue
        checked[key] = _coerce(value, _TYPES.get(settings[key].type, ()))
        if need := _unmet(checked[key], settings[key]):
            message = f"skill '{skill}': config {key} must be {need}, and is {value!r}"
            faults.append(Fault("config", message, "Change the value.", place))
    if faults:
        raise InputError.of(faults)
    return checked


def _offer(settings: Mapping[str, Setting], frontmatter_problem: str) -> str:
    if frontmatter_problem:
        return f"Correct its SKILL.md first: {frontmatter_problem}."
    return f"It declares {', '.join(settings)}." if settings else "It declares none in metadata.hermes.config."


def setters_of(values: Mapping[str, Mapping[str, Any]], places: Mapping[str, Place]) -> dict[str, str]:
    """The skill that sets each key, given each skill's values. An agent keeps one value a key, so they must agree."""
    setters: dict[str, str] = {}
    faults = []
    for skill, of_skill in values.items():
        for key, value in of_skill.items():
            first = setters.setdefault(key, skill)
            if not same_value(values[first][key], value):
                message = f"skills '{first}' and '{skill}' set config {key} to different values"
                remedy = "Hermes keeps one value for each key. Give both the same."
                faults.append(Fault("config", message, remedy, places.get(f"skills/{skill}/config")))
    for key, skill in setters.items():
        for outer in setters.keys() & enclosing_keys(key):
            message = f"skill '{skill}' sets config {key}, inside the {outer} of '{setters[outer]}'"
            faults.append(Fault("config", message, "Set only one of them.", places.get(f"skills/{skill}/config")))
    if faults:
        raise InputError.of(faults)
    return setters


def enclosing_keys(key: str) -> list[str]:
    """A dotted key stands for nested mappings: `a.b.c` is inside `a` and `a.b`."""
    parts = key.split(".")
    return [".".join(parts[:depth]) for depth in range(1, len(parts))]


def _setting(key: str, fields: Mapping[str, Any], *, agent_reads: bool) -> Setting:
    def bound(name: str) -> float | None:
        return fields[name] if type(fields.get(name)) in (int, float) else None

    kind = str(fields.get("type", "")).lower()
    return Setting(key, agent_reads, fields.get("default"), kind, bound("min"), bound("max"))


def _flatten(values: Mapping[str, Any], settings: Mapping[str, Setting], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """`wiki: {path: x}` means `wiki.path: x` where the skill declares the latter."""
    for name, value in values.items():
        key = prefix + name
        if key not in settings and isinstance(value, dict) and any(k.startswith(f"{key}.") for k in settings):
            yield from _flatten(value, settings, f"{key}.")
        else:
            yield key, value


def _coerce(value: Any, types: tuple[type, ...]) -> Any:
    """Finish what the loader left as written: `1.10` for a number, `no` for a boolean, `8080` for text."""
    if str in types and type(value) in (int, float):
        return str(value)
    if bool in types and isinstance(value, str):
        return _TRUTH.get(value.lower(), value)
    if float in types and isinstance(value, str):
        try:
            return float(value) if math.isfinite(float(value)) else value
        except ValueError:
            return value
    return value


def _unmet(value: Any, setting: Setting) -> str:
    if value is None:
        return "given"
    if setting.type in _TYPES and type(value) not in _TYPES[setting.type]:
        return f"of type {setting.type}"
    if setting.minimum is None and setting.maximum is None:
        return ""
    if type(value) not in (int, float):
        return "" if setting.type in _TYPES else "a number"
    if setting.minimum is not None and value < setting.minimum:
        return f"at least {setting.minimum}"
    return f"at most {setting.maximum}" if setting.maximum is not None and value > setting.maximum else ""
