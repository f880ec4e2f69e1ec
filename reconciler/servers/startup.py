"""A server with values for its variables, and keeping those values out of messages."""

import os
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote

from reconciler.model.errors import InputError
from reconciler.model.server import Server
from reconciler.model.spec import SandboxLimits
from reconciler.model.text import inert


class Startup(NamedTuple):
    server: Server  # as declared, so that a message may quote it
    values: Mapping[str, str]
    sandbox: SandboxLimits | None = None  # given when an image is only listed

    @property
    def expanded(self) -> Server:
        return self.server.expanded(self.values)

    def require_values(self) -> None:
        if unset := [name for name in self.server.variables if name not in self.values]:
            message = f"the server {self.server.name} needs variables that are not set: {', '.join(unset)}"
            raise InputError("unset_variable", message, "Set them in the agent's environment, then restart the agent.")

    def shown(self, text: str) -> str:
        """Someone else's text as one harmless line, with each value turned back into its variable."""
        names = {form.lower(): name for name, value in self.values.items() for form in _forms(value)}
        if names:
            pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
            text = re.sub(pattern, lambda found: f"${{{names.get(found[0].lower(), '')}}}", text, flags=re.IGNORECASE)
        return inert(text)


def values_here(server: Server) -> dict[str, str]:
    """Those of its variables that this process has. Hermes passes on an unset one as the text ${NAME}."""
    found = {name: os.environ[name] for name in server.variables if name in os.environ}
    return {name: value for name, value in found.items() if value != f"${{{name}}}"}


def _forms(value: str) -> set[str]:
    """How a value may come back: a line at a time, escaped, or in a URL."""
    lines = [line.strip() for line in value.splitlines() if line.strip()]
    encoded = [quote(os.fsencode(line), safe=safe) for line in lines for safe in ("", "/")]
    return {*lines, *encoded, *(ascii(line)[1:-1] for line in lines)}
