"""The client for OpenAI-compatible chat endpoints, used by the audit's review and by the workers' judge."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from reconciler.model.errors import DegradedError

REVIEW = "RECONCILE_LLM"
TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    model: str
    key: str = field(default="", repr=False)  # a local server may need none

    @classmethod
    def from_environment(cls, prefix: str, default_model: str | None = None) -> Self:
        """Read `<prefix>_BASE_URL`, `<prefix>_MODEL` and `<prefix>_API_KEY`.

        If the prefix has no URL, both the URL and the key come from the review's variables. A key is thus never
        sent to a server that it was not set for.
        """
        server = prefix if _variable(f"{prefix}_BASE_URL") else REVIEW
        base_url = _variable(f"{server}_BASE_URL")
        model = _variable(f"{prefix}_MODEL") or default_model or _variable(f"{server}_MODEL")
        if not base_url or not model:
            missing = f"{prefix}_MODEL" if base_url else f"{prefix}_BASE_URL"
            remedy = f"Set {prefix}_BASE_URL, {prefix}_MODEL and, if the server needs one, {prefix}_API_KEY."
            raise DegradedError("llm", f"no model is configured: {missing} is not set", remedy)
        return cls(base_url, model, _variable(f"{server}_API_KEY"))


def ask_json(endpoint: Endpoint, system: str, user: str) -> Mapping[str, Any]:
    """The JSON object that the model answers with."""
    body = _post(endpoint, [{"role": "system", "content": system}, {"role": "user", "content": user}])
    try:
        answer = json.loads(_unwrapped(json.loads(body)["choices"][0]["message"]["content"]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise _failure(endpoint, "did not answer with a JSON object")
    return answer


def _post(endpoint: Endpoint, messages: list[dict[str, str]]) -> bytes:
    import httpx

    headers = {"Content-Type": "application/json"}
    if endpoint.key:
        headers["Authorization"] = f"Bearer {endpoint.key}"
    try:
        response = httpx.post(
            f"{endpoint.base_url.rstrip('/')}/chat/completions",
            content=json.dumps({"model": endpoint.model, "messages": messages}),
            headers=headers,
            timeout=TIMEOUT_SECONDS,
        )
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        # Show only the error's type. Its text, like a response's body, may contain the key.
        raise _failure(endpoint, f"gave no answer ({type(error).__name__})") from None
    if not response.is_success:
        raise _failure(endpoint, f"answered with HTTP {response.status_code}")
    return response.content


def _unwrapped(content: str) -> str:
    """An answer without the reasoning block and the code fence that some models add."""
    content = content.strip()
    if content.startswith("<think>"):
        content = content.partition("</think>")[2].strip()
    if content.startswith("```") and content.endswith("```"):
        content = content[3:-3].removeprefix("json")
    return content


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _failure(endpoint: Endpoint, what: str) -> DegradedError:
    remedy = "Check the endpoint's URL, model and key in the environment, then run it again."
    return DegradedError("llm", f"the model '{endpoint.model}' {what}", remedy)
