"""Keeps other people's secrets, which only their form or their place gives away, out of a task's record."""

import os
import re

from reconciler.audit.known.secrets import masked

MASK = "****"
_SECRET_FILE = re.compile(
    r"\.env\..*|\.(envrc|netrc|npmrc|pypirc|git-credentials)|id_[a-z0-9]+|.*\.(env|pem|key|p12|tfstate|tfvars)"
)
_SECRET_ARGUMENT = re.compile(r"(?i).*(api_?key|token|secret|passw(or)?d|passphrase|authorization)")
_PRIVATE_KEY = re.compile(r"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)(?:\\[rn]|(?!-----END )[\w\s+/=:,-])*")


def is_secret_file(path: str) -> bool:
    return bool(_SECRET_FILE.fullmatch(os.path.basename(path)))


def is_secret_argument(name: str) -> bool:
    return bool(_SECRET_ARGUMENT.fullmatch(name))


def holds_private_key(text: str) -> bool:
    return bool(_PRIVATE_KEY.search(text))


def without_secrets(text: str) -> str:
    return masked(_PRIVATE_KEY.sub(rf"\1{MASK}", text))
