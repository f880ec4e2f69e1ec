"""Which model is asked, where, and with which key."""

import os
from dataclasses import dataclass, field
from typing import Self

from reconciler.model.errors import DegradedError
from reconciler.model.text import inert

REVIEW = "RECONCILE_LLM"
_LONGEST_QUOTE = 200


class TooLongError(DegradedError):
    """The prompt did not fit the model's context window. A shorter one may."""


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    model: str
    key: str = field(repr=False)  # empty for a server that needs none
    url_variable: str
    model_variable: str
    key_variable: str

    @classmethod
    def from_environment(cls, prefix: str, default_model: str = "") -> Self:
        """Read `<prefix>_BASE_URL`, `<prefix>_MODEL` and `<prefix>_API_KEY`.

        If the prefix has no URL, the URL and the key come from the review's variables, and so does a model that
        it does not name. A key is thus never sent to a server that it was not set for.
        """
        server = prefix if _variable(f"{prefix}_BASE_URL") else REVIEW
        base_url = _variable(f"{server}_BASE_URL")
        model = _variable(f"{prefix}_MODEL") or _variable(f"{server}_MODEL") or default_model
        if not base_url or not model:
            missing = f"{prefix}_MODEL" if base_url else f"{prefix}_BASE_URL"
            remedy = f"Set {prefix}_BASE_URL, {prefix}_MODEL and, if the server needs one, {prefix}_API_KEY."
            raise DegradedError("llm", f"no model is configured: {missing} is not set", remedy)
        key = _variable(f"{server}_API_KEY")
        if not (key.isascii() and key.isprintable()):
            message = f"{server}_API_KEY holds characters that no HTTP header can carry"
            raise DegradedError("llm", message, "Set it to the server's key.")
        return cls(
            base_url=base_url,
            model=model,
            key=key,
            url_variable=f"{server}_BASE_URL",
            model_variable=f"{prefix}_MODEL",
            key_variable=f"{server}_API_KEY",
        )

    def failure(self, what: str, remedy: str, said: str = "") -> DegradedError:
        return DegradedError("llm", self._message(what, said), remedy)

    def too_long(self, what: str, said: str = "") -> TooLongError:
        remedy = f"Give the model a larger context window on its server, or name another in {self.model_variable}."
        return TooLongError("llm", self._message(what, said), remedy)

    def _message(self, what: str, said: str) -> str:
        """`said` comes from the server, which may repeat the key or a skill's text."""
        message = f"the model '{self.model}' {what}"
        if self.key:
            said = said.replace(self.key, "***")
        said = " ".join(said.split())
        if len(said) > _LONGEST_QUOTE:
            said = said[:_LONGEST_QUOTE] + "…"
        return inert(f"{message}: {said}" if said else message)


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
