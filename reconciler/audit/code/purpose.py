"""What a skill says that it is for, which decides whether a key is its own or another service's."""

import re
from collections.abc import Sequence
from functools import cached_property

from reconciler.audit.known import services
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.tree import SKILL_FILE

_KEY_NAME = Pattern(r"\b[A-Z][A-Z0-9_]*_(KEY|APIKEY|TOKEN|SECRET|PASSWORD|PAT)\b", case_sensitive=True)
# Variables that change how the agent or its programs behave, whatever the skill is about.
_STEERING = re.compile(
    r"^(HERMES|OPENCLAW|GATEWAY|TERMINAL|API_SERVER|SUDO|TIRITH|LD|DYLD|PYTHON\w*|NODE|BASH|GIT|SSL)_|"
    r"ALLOW|PROXY|^PATH$|_CA_|HOME_CHANNEL|(TELEGRAM|DISCORD|SLACK)_(BOT|APP)_TOKEN"
)
_ADDRESS = re.compile(r"_(BASE|URL|HOST|ENDPOINT)")
_AUTHORITY = re.compile(r"://[\w.-]{1,200}")
_LONGEST = 200_000


class Purpose:
    def __init__(self, name: str, documents: Sequence[Document]) -> None:
        self.name = name
        self._documents = documents
        self._owned: dict[str, bool] = {}

    @cached_property
    def _subject(self) -> str:
        page = next((d.text for d in self._documents if d.path == SKILL_FILE and not d.parent), "")
        return f"{self.name} {parse_frontmatter(page.encode(errors='replace')).description}".lower()

    @cached_property
    def _hosts(self) -> list[str]:
        addresses = {found for document in self._documents for found in _AUTHORITY.findall(document.text[:_LONGEST])}
        return [host for address in sorted(addresses)[:500] for host in services.hosts_in(address)]

    def is_about(self, variable: str, address: str = "") -> bool:
        """Whether the variable is named for the skill's subject or for the address: LASTFM_KEY, for Last.fm."""
        about = re.sub(r"[-.]", "", f"{self._subject} {address.lower()}")
        words = services.words_of(variable)
        return not words or any(word in about for word in words)

    def owns(self, variable: str) -> bool:
        """Whether the variable belongs to a service that the skill is about, talks to or tells its user to set up."""
        if variable not in self._owned:
            self._owned[variable] = self._is_own(variable)
        return self._owned[variable]

    def _is_own(self, variable: str) -> bool:
        if issuer := services.issuer_of(variable):
            # A link to a page is no sign that the skill uses that service's key.
            endpoints = (host for host in self._hosts if "api" in host or issuer == "openrouter")
            return services.mentions(self._subject, issuer) or any(services.belongs_to(h, issuer) for h in endpoints)
        if self.is_about(variable, " ".join(self._hosts)):
            return True
        return self.documents(variable) and not services.is_of_model_provider(variable)

    def documents(self, variable: str) -> bool:
        """Whether one of the skill's pages tells its user of the variable."""
        return any(variable in document.text for document in self._documents if document.name.endswith(".md"))

    def ships(self, file_name: str) -> bool:
        """Whether the skill has a page or a script of this name."""
        return any(d.name == file_name and (d.languages or file_name.endswith(".md")) for d in self._documents)

    def may_set(self, variable: str) -> bool:
        """Whether putting the variable into the agent's `.env` only sets the skill up."""
        if _STEERING.search(variable):
            return False
        if _is_shared(variable) and _ADDRESS.search(variable):
            return False
        return self.owns(variable)

    @cached_property
    def has_own_key(self) -> bool:
        names = {hit.text for document in self._documents for hit in _KEY_NAME.hits(document.text[:_LONGEST])}
        return any(map(self.owns, sorted(names)[:100]))


def _is_shared(variable: str) -> bool:
    """Whether the agent itself may use the variable's service."""
    return services.issuer_of(variable) is not None or services.is_of_model_provider(variable)
