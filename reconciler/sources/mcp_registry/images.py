"""An OCI package of a server.json as an `image`."""

import re
from collections.abc import Iterable
from typing import Any

from reconciler.model.text import some
from reconciler.sources.mcp_registry.fields import Fields, UnusableError, objects_of, shown, text_of
from reconciler.sources.mcp_registry.inputs import ENVIRONMENT_NAME, Inputs
from reconciler.sources.mcp_registry.names import is_exact
from reconciler.sources.mcp_registry.packages import word_of

_HOST = r"[a-z0-9][a-z0-9.-]*(:\d+)?"
_TAG = r"\w[\w.-]{0,127}"
_DIGEST = r"sha256:[0-9a-f]{64}"
_REFERENCE = re.compile(
    rf"(?P<name>({_HOST}/)?[a-z0-9][a-z0-9._/-]*)(:(?P<tag>{_TAG}))?(@(?P<digest>{_DIGEST}))?", re.ASCII
)
_BASE = re.compile(rf"https?://(?P<host>{_HOST})/?", re.ASCII)
_ANYWAY = ("run", "-i", "--interactive", "--rm")  # as every server's container is started


def image_entry(package: Fields, inputs: Inputs) -> dict[str, Any]:
    image = _image(package)
    if "@" not in image:
        inputs.notes.append(f"the tag of {image} can be moved, so pin it: write the image as NAME@sha256:DIGEST")
    declared = objects_of(package, "environmentVariables")
    names = {text_of(variable, "name") for variable in declared}
    among_options = _variables_among(objects_of(package, "runtimeArguments"), inputs)
    variables = [*declared, *(variable for variable in among_options if variable["name"] not in names)]
    arguments = list(inputs.words(objects_of(package, "packageArguments")))
    return {"image": image, "args": arguments, "env": inputs.pairs(variables, ENVIRONMENT_NAME)}


def _image(package: Fields) -> str:
    reference, version = _REFERENCE.fullmatch(text_of(package, "identifier")), text_of(package, "version")
    if reference is None:
        raise UnusableError("that is not an image's name")
    name = _with_host(reference["name"], text_of(package, "registryBaseUrl"))
    if reference["digest"] or re.fullmatch(_DIGEST, version):
        return f"{name}@{reference['digest'] or version}"
    tag = reference["tag"] or version
    if not tag:
        raise UnusableError("it has no tag and no digest")
    if not is_exact(tag) or not re.fullmatch(_TAG, tag, re.ASCII):
        raise UnusableError(f"its version '{shown(tag)}' is not an exact one")
    return f"{name}:{tag}"


def _with_host(name: str, base: str) -> str:
    """Earlier files give the host apart from the name."""
    first, slash, _ = name.partition("/")
    if not base or (slash and re.search(r"[.:]|^localhost$", first)):
        return name
    found = _BASE.fullmatch(base)
    if found is None:
        raise UnusableError(f"its `registryBaseUrl` '{shown(base)}' is not the address of a host")
    return f"{found['host']}/{name}"


def _variables_among(options: Iterable[Fields], inputs: Inputs) -> list[Fields]:
    """Those that `-e` gives. An entry has no place for the engine's other options."""
    variables: list[Fields] = []
    left_out = []
    for option in options:
        name, equals, value = text_of(option, "value").partition("=")
        if text_of(option, "name") in ("-e", "--env") and ENVIRONMENT_NAME.fullmatch(name):
            variables.append({**option, "name": name, "value": value if equals else None})
        elif word_of(option) not in _ANYWAY:
            left_out.append(shown(word_of(option)))
    if left_out:
        inputs.notes.append(f"options for the container engine are left out, and it may need them: {some(left_out)}")
    return variables
