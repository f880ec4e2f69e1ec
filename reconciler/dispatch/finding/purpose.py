"""What a skill says that it is for."""

import re

_SENTENCE = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|(?<=。)")
_DISCLAIMER = re.compile(
    r"\b(?:(?:do not|don.t|never|should not|not to) (?:use|trigger|activate|invoke|load)"
    r"|does(?: not|n.t) (?:cover|apply|handle|trigger|include|support)"
    r"|not (?:for|applicable|intended|meant|suitable|used)|skip (?:for|when|if)|out of scope)\b.*"
    r"|^For .*\b(?:use|see)\b.*|^Use \S+ (?:instead|for)\b.*instead.*",
    re.I,
)


def purpose_of(description: str) -> list[str]:
    """The sentences of a description, without disclaimers such as "Do not use for ..."."""
    sentences = (_DISCLAIMER.sub("", sentence).strip() for sentence in _SENTENCE.split(description))
    return list(filter(None, sentences))
