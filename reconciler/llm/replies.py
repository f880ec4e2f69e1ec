"""Reading what a chat endpoint sends back: the model's text, or why there is none."""

import json
import re
from collections.abc import Mapping
from typing import Any

from reconciler.llm.endpoint import Endpoint
from reconciler.model.errors import DegradedError

# Only OpenAI's code is widely copied. Other servers have their own, or just a sentence.
_TOO_LONG = re.compile(r"context[ _](length|size|window)|(prompt|input) is too long|input token count", re.IGNORECASE)


def text_of(endpoint: Endpoint, body: bytes) -> str:
    """The text in the body of a successful response."""
    data = _object(_parsed(body))
    choices = data.get("choices")
    choice = _object(choices[0]) if isinstance(choices, list) and choices else {}
    if error := data.get("error") or choice.get("error"):
        raise _reported(endpoint, "answered with an error", error, "Run it again, or see the server's log.")
    message = _object(choice.get("message"))
    if not message:
        remedy = f"Check that {endpoint.url_variable} is the URL before /chat/completions."
        raise endpoint.failure("answered with something other than a chat completion", remedy)
    refusal = message.get("refusal") or _joined(message.get("content"), "refusal")
    if refusal or choice.get("finish_reason") in ("content_filter", "refusal"):
        remedy = f"Read the text yourself, since it may be harmful, or name another model in {endpoint.model_variable}."
        raise endpoint.failure("refused to answer", remedy, str(refusal))
    if choice.get("finish_reason") == "length":
        raise endpoint.too_long("ran out of room for its answer")
    content = message.get("content")
    return content if isinstance(content, str) else _joined(content, "text")


def tokens_of(body: bytes) -> tuple[int, int]:
    """Sent and received; 0 where the server does not count."""
    usage = _object(_object(_parsed(body)).get("usage"))
    sent, received = (usage.get(key) for key in ("prompt_tokens", "completion_tokens"))
    return sent if isinstance(sent, int) else 0, received if isinstance(received, int) else 0


def error_of(endpoint: Endpoint, status: int, body: bytes) -> DegradedError:
    """What a response with another status means, once the retries are spent."""
    what = f"answered with HTTP {status}"
    data = _parsed(body)
    error = _object(data).get("error") or data
    if status in (401, 403):  # the body may hold a part of the key
        return endpoint.failure(what, f"Set {endpoint.key_variable} to a key that may use this model.")
    if status in (402, 429):
        remedy = "Wait and run it again, or raise the account's rate limit or quota."
        return endpoint.failure(f"{what}, a rate limit or a spent quota", remedy, _words(error))
    if status == 413:
        return endpoint.too_long("takes no prompt of this length", _words(error))
    if status >= 500:
        return _reported(endpoint, what, error, "The server is overloaded or failing. Run it again later.")
    if status < 400:
        return endpoint.failure(f"{what}, a redirect", f"Set {endpoint.url_variable} to the final URL.")
    return _reported(endpoint, what, error, f"Check {endpoint.url_variable} and {endpoint.model_variable}.")


def _reported(endpoint: Endpoint, what: str, error: object, remedy: str) -> DegradedError:
    details = _object(error)
    if _TOO_LONG.search(f"{details.get('code')} {details.get('type')} {_words(error)}"):
        return endpoint.too_long("takes no prompt of this length", _words(error))
    return endpoint.failure(what, remedy, _words(error))


def _words(error: object) -> str:
    if isinstance(error, dict):
        error = error.get("message") or error.get("detail") or error.get("code")
    return error if isinstance(error, str) else ""


def _joined(content: object, kind: str) -> str:
    """The parts of one kind, where the content is a list of parts."""
    if not isinstance(content, list):
        return ""
    texts = [part.get(kind) for part in map(_object, content) if part.get("type") == kind]
    return "".join(text for text in texts if isinstance(text, str))


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return body.decode(errors="replace")


def _object(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}
