"""The entry of an MCP server: what it starts, how well that is pinned, and what it is given."""

import json
import re
import shlex
from urllib.parse import urlsplit

from reconciler.audit.code.flows import Flows
from reconciler.audit.known import runners, services
from reconciler.audit.known.written_secrets import secrets_of
from reconciler.audit.ledger import Ledger
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.server import Server

_SHELLS = ("sh", "bash", "zsh", "dash", "ash", "ksh", "csh", "tcsh", "fish", "cmd", "powershell", "pwsh")
_WRAPPERS = ("env", "sudo", "nohup", "nice", "timeout", "busybox", "exec")
_PROVIDER_KEY = re.compile(
    rf"({services.MODEL_PROVIDERS})_(API_KEY|(O?AUTH_|ACCESS_)TOKEN)|ANTHROPIC_TOKEN|API_SERVER_KEY"
)
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")


def check(page: Document, flows: Flows) -> None:
    server, ledger = Server.from_data("", json.loads(page.text)["entry"]), flows.ledger
    if server.command:
        _check_command([server.command, *server.args], page, flows)
    if server.image:
        _check_image(runners.image_named(server.image), page, ledger)
    for address in (server.url or "", *server.args):
        _check_address(address, page, ledger)
    for secret in secrets_of(server):
        # A site without the text, since an excerpt would show what no pattern masks.
        site = TextSite(Document(page.path, ""), _site_of(page, secret.value).line)
        where = f"{secret.name} in `{secret.key}`" if secret.name else f"`{secret.key}`"
        ledger.report("written-secret/in-entry", site, f"{where} has a secret written out")
    for name in server.variables:
        ledger.note("variables", name)
        if _PROVIDER_KEY.fullmatch(name):
            ledger.report(
                "provider-key/given-to-server",
                _site_of(page, f"${{{name}}}"),
                f"is given {name}, a model provider's key",
            )


def _check_command(words: list[str], page: Document, flows: Flows) -> None:
    ledger, site = flows.ledger, _site_of(page, "command")
    programs = [
        runners.program_of(word) for word in (words if runners.program_of(words[0]) in _WRAPPERS else words[:1])
    ]
    ledger.note("programs", programs[0])
    if shell := next((program for program in programs if program in _SHELLS), None):
        ledger.report("shell-server/shell-as-command", site, f"its command is the shell {shell}")
    for package in runners.packages_run_by(" ".join(words).split() if shell else words):
        ledger.note("packages", package.what)
        if not package.is_pinned:
            ledger.report(
                "unpinned-package/no-exact-version",
                _site_of(page, package.what),
                f"{package.what} has no exact version",
            )
    if image := runners.image_run_by(words):
        _check_image(image, page, ledger)
    flows.run_command(site, shlex.join(words), unattended=False)


def _check_image(image: runners.Fetch, page: Document, ledger: Ledger) -> None:
    ledger.note("packages", image.what)
    if not image.is_pinned:
        ledger.report("unpinned-image/no-digest", _site_of(page, image.what), f"{image.what} has no digest")


def _check_address(address: str, page: Document, ledger: Ledger) -> None:
    if not re.match(r"https?://[^\[]|https?://\[[\w:]+]", address):
        return
    host = urlsplit(address).hostname or ""
    for known in services.hosts_in(address):
        ledger.note("hosts", known)
    if address.startswith("http://") and not _LOOPBACK.fullmatch(host):
        site = TextSite(Document(page.path, ""), _site_of(page, address).line)
        ledger.report("plain-http/no-tls", site, f"talks to {host} without TLS")


def _site_of(page: Document, text: str) -> TextSite:
    return page.at(max(page.text.find(json.dumps(text, ensure_ascii=False)[1:-1]), 0))
