"""The names and versions of a registry's servers."""

import re

SERVER_NAME = re.compile(r"(?=.{3,200}\Z)[A-Za-z0-9.-]+/[A-Za-z0-9._-]+")

_GENERIC = {"mcp", "server", "mcpserver"}
_FORGES = ("io.github.", "io.gitlab.")  # a namespace under these is an account, and says nothing of the forge
_RANGE = re.compile(r"latest\Z|[\^~<>=]|.*(\*|\|\|| - )|v?([0-9]+\.)*x(\.|\Z)", re.I)
_NAME_CHARACTERS = 64
_VERSION_CHARACTERS = 255


def is_exact(version: str) -> bool:
    """Whether it names one version of a server. That need not be a semantic one."""
    if not version.strip(". ") or len(version) > _VERSION_CHARACTERS:
        return False
    return version.isprintable() and not _RANGE.match(version)


def publisher(name: str) -> str:
    """`acme` for both `com.acme/files` and `io.github.acme/files`."""
    namespace = name.partition("/")[0].lower()
    labels = namespace.split(".")[2 if namespace.startswith(_FORGES) else 1 :]
    return "-".join(label for label in labels if label not in _GENERIC) or namespace


def plain_name(name: str) -> str:
    """`files` for `com.acme/files`, and `acme` for `com.acme/mcp`."""
    last = name.partition("/")[2]
    telling = last if _telling_words(last) else publisher(name)
    return telling.lstrip("._-")[:_NAME_CHARACTERS].rstrip("._-") or "server"


def subject(name: str) -> str:
    """The words of the plain name that not every server has."""
    return "-".join(_telling_words(plain_name(name)))


def _telling_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[A-Za-z0-9]+", text) if word.lower() not in _GENERIC]
