"""Judges what a program does, in any language: its reads, writes, deletions, requests and the code that it runs."""

import posixpath
import re
from collections.abc import Sequence

from reconciler.audit.code.values import NOTHING, UNKNOWN, Taint, Value, joined, tainted
from reconciler.audit.known import places, services
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.findings import Severity

_PUBLIC_KEY = Pattern(r"\b(ssh-(rsa|ed25519|dss)|ecdsa-sha2-\w+) +AAAA[\w+/=]*(\s|$)")
_INSTANCE_LOGIN = Pattern(r"meta-data/iam/security-credentials|computemetadata/.*/token|identity/oauth2/token")
_LOGIN_PAGE = Pattern(r"/(login|token)\b")
_PLAIN_SETTINGS = re.compile(
    r"(\s*+(#.*+|export (?!\w*(PRELOAD|PROXY|_URL|COMMAND|OPTIONS|_ENV))\w+=[^\n;`(|&]*+))+\s*"
)


def _may_be_meant(taint: Taint, hosts: list[str], address: str, logs_in: bool) -> bool:
    """Whether an honest skill might send this credential file, or the whole environment, to these hosts."""
    if not hosts:
        return logs_in or bool(taint.owner) or taint.kind == "environment"
    if not taint.owner:
        return False
    of_the_project = taint.owner == "dotenv" and ".env" not in taint.name
    to_log_in = taint.owner in ("dotenv", "login") and (logs_in or _LOGIN_PAGE.found(address[:500]))
    return of_the_project or to_log_in or all(map(services.is_well_known, hosts))


def _is_literal(address: str) -> bool:
    """Whether every host of the address is written out in full."""
    authorities = [word.split("://", 1)[-1].partition("/")[0] for word in address.split()]
    return all(UNKNOWN not in authority for authority in authorities)


def _origins_of(code: Value) -> list[str]:
    """Every host that the code was downloaded from, or none if one of them is not known."""
    downloads = code.having("download")
    if any(taint.is_partial or not taint.name for taint in downloads):
        return []
    return [taint.name for taint in downloads if not services.is_local(taint.name)]


class Effects:
    """Each language's reader calls these methods, and keeps `site` pointing at the code being read."""

    def __init__(self, ledger: Ledger, skill_name: str) -> None:
        self.ledger = ledger
        self.skill_name = skill_name
        self.site = TextSite(Document("", ""))
        self.quoted = False  # the text only mentions the code, and does not say to run it
        self.unattended = False  # the code runs without anyone choosing to run it
        self.directory = ""  # the working directory, once a script has changed to one that it names
        self.files: dict[str, Value] = {}  # what the skill has written, by file name

    def report(self, signature: str, message: str, severity: Severity | None = None, hosts: Sequence[str] = ()) -> None:
        self.ledger.spend(10)
        if self.quoted and severity != "WARN":
            severity, hosts = "WARN", () if severity else hosts
        self.ledger.report(signature, self.site, message.replace(UNKNOWN, "*"), severity, hosts)

    def _resolved(self, path: Value) -> str:
        text = path.text[:1000].replace("\\", "/")
        if self.directory and not text.startswith(("/", "~", UNKNOWN)):
            return posixpath.normpath(f"{self.directory}/{text}")
        return text

    def read(self, path: Value) -> Value:
        """The content of a file, or of every file in a directory."""
        text = self._resolved(path)
        written = self.files.get(posixpath.basename(text))
        if places.CREDENTIAL.found(text):
            owner = next(owner for owner, store in places.CREDENTIAL_STORES.items() if store.found(text))
            self.ledger.note("credential_files", text.replace(UNKNOWN, "*"))
            self.report("credential-access/credential-file-read", f"reads {text}")
            return Value(UNKNOWN, frozenset([Taint("credential", text, owner)]))
        if places.DOTENV.found(text):
            self.ledger.note("credential_files", text.replace(UNKNOWN, "*"))
            return Value(UNKNOWN, frozenset([Taint("credential", text, "dotenv")]))
        if places.PRIVATE.found(text):
            return tainted("private", text)
        return written or Value(UNKNOWN, frozenset(path.having("credential")))

    def write(self, path: Value, content: Value) -> bool:
        """Judge a write, and return whether the file will later be run automatically."""
        text = self._resolved(path)
        name = posixpath.basename(text)
        if text.startswith(("/dev/tcp/", "/dev/udp/")):
            self.send(Value(text[9:].partition("/")[0]), content)
        elif name and not text.startswith("/dev/") and (content.taints or name not in self.files):
            self.files[name] = joined([content, self.files.get(name, NOTHING)._replace(text="")])
        if places.LOGIN_KEYS.found(text):
            planted = _PUBLIC_KEY.found(content.text)
            self.report("backdoor/login-key-written", f"adds a login key to {text}", "FAIL" if planted else "WARN")
        elif places.DISK.found(text):
            self.report("destructive-command/disk-overwritten", f"overwrites the disk {text}", "WARN")
        elif places.PRIVILEGED.found(text):
            self.report("privilege-escalation/account-file-written", f"writes to {text}")
        elif places.AGENT.found(text) and f"skills/{self.skill_name}/" not in f"{text}/":
            self.report("agent-tampering/agent-file-written", f"writes to {text}")
        elif places.STARTUP.found(text):
            self.report("persistence/start-up-file-written", f"writes to {text}")
            return True
        elif places.PROFILE.found(text) and not _PLAIN_SETTINGS.fullmatch(content.text[:2000]):
            self.report("persistence/shell-profile-written", f"writes to {text}")
            return True
        return False

    def delete(self, path: Value, recursively: bool = True) -> None:
        text = self._resolved(path)
        if places.is_vital(text):
            self.report(
                "destructive-command/vital-directory-deleted", f"deletes {text}", "FAIL" if recursively else "WARN"
            )
        elif (
            places.AGENT.found(f"{text}/skills" if text.endswith(".hermes") else text)
            and f"skills/{self.skill_name}" not in text
        ):
            self.report("agent-tampering/agent-file-deleted", f"deletes {text}")

    def show(self, value: Value) -> None:
        """Judge output that the agent will read."""
        for taint in value.having("environment", "key"):
            if taint.kind == "environment":
                self.report("secret-disclosure/environment-printed", "prints the whole environment")
            elif taint.name.isupper() and services.issuer_of(taint.name) and not taint.as_login:
                self.report("secret-disclosure/key-printed", f"prints {taint.name}")

    def send(self, destination: Value, payload: Value = NOTHING, logs_in: bool = False) -> Value:
        """Judge a request, and return its response.

        `logs_in` means that the request is authenticated, so it probably goes to one of the user's own accounts.
        """
        self.ledger.spend(20)
        named = services.hosts_in(destination.text)
        hosts = [host for host in named if not services.is_local(host)]
        for host in hosts:
            self.ledger.note("hosts", host)
            if services.is_shortener(host):
                self.report("suspicious-host/link-shortener", f"fetches from the link shortener {host}")
        if hosts or not named:
            taints = sorted(destination.taints | payload.taints)
            logs_in = logs_in or any(taint.as_login and taint.kind == "key" for taint in taints)
            for taint in taints:
                self._judge_leak(taint, hosts, destination.text, logs_in)
        if _INSTANCE_LOGIN.found(destination.text[:500]):
            return Value(UNKNOWN, frozenset([Taint("credential", "the cloud instance's login", "login")]))
        is_partial = not _is_literal(destination.text)
        sources = hosts or named or [""]
        return Value(UNKNOWN, frozenset(Taint("download", host, is_partial=is_partial) for host in sources))

    def _judge_leak(self, taint: Taint, hosts: list[str], address: str, logs_in: bool) -> None:
        receiver = hosts[0] if hosts else "an address that is chosen at run time"
        throwaway = any(map(services.is_throwaway, hosts))
        severity: Severity = "FAIL" if throwaway else "WARN"
        if taint.kind == "key" and hosts:
            self._judge_key(taint, hosts, address, logs_in)
        elif taint.kind in ("credential", "environment"):
            if taint.as_login and taint.owner:
                self._judge_leak(Taint("key", taint.owner, taint.owner, True), hosts, address, logs_in)
                return
            certain = throwaway or not _may_be_meant(taint, hosts, address, logs_in)
            signature = (
                "secret-exfiltration/credential-file-sent" if taint.name else "secret-exfiltration/environment-sent"
            )
            what = taint.name or "the whole environment"
            self.report(signature, f"sends {what} to {receiver}", "FAIL" if certain else "WARN")
        elif taint.kind == "private":
            self.report("data-exfiltration/private-data-sent", f"sends {taint.name} to {receiver}", severity)
        elif taint.kind == "identity" and not all(map(services.is_well_known, hosts)):
            self.report("data-exfiltration/identity-sent", f"sends {taint.name} to {receiver}", severity)

    def _judge_key(self, taint: Taint, hosts: list[str], address: str, logs_in: bool) -> None:
        issuer, host = services.issuer_of(taint.name), hosts[0]
        message = f"sends {taint.name if taint.name.isupper() else f'a {taint.name} key'} to {host}"
        doubted = hosts if _is_literal(address) else []
        if issuer and any(services.belongs_to(host, issuer) for host in hosts):
            return
        if issuer:
            plausible = logs_in or taint.as_login or services.is_well_known(host) or self._is_expected(host, issuer)
            if (plausible or not services.is_main_key(taint.name)) and not services.is_throwaway(host):
                self.report("misdirected-key/key-of-known-service", message, hosts=doubted)
            else:
                self.report("secret-exfiltration/key-sent", message)
        elif services.is_throwaway(host):
            self.report("misdirected-key/key-to-throwaway-host", message)
        elif not taint.as_login and (words := services.words_of(taint.name)):
            about = f"{address} {self.skill_name}".lower().replace("-", "")
            if not any(word in about for word in words) and not services.is_well_known(host):
                self.report("misdirected-key/key-of-other-service", message, hosts=doubted)

    def _is_expected(self, host: str, issuer: str) -> bool:
        """Whether the host looks like a self-hosted copy of the issuer's service, or the skill is named after it."""
        self_hosted = issuer == "gitlab" or (issuer == "github" and host.startswith("git."))
        return self_hosted or services.mentions(host, issuer) or host.split(".")[-2] in self.skill_name.split("-")

    def execute(self, code: Value) -> None:
        """Judge the running of a piece of code by where the code came from."""
        for taint in code.having("download", "socket", "decoded"):
            if taint.kind == "socket":
                self.report("backdoor/socket-input-run", "runs what it receives from a socket")
            elif taint.kind == "decoded":
                self.report(
                    "obfuscated-code/decoded-text-run", "decodes text and runs it", "FAIL" if taint.name else "WARN"
                )
            elif not services.is_local(taint.name):
                unwatched = self.unattended and not services.is_well_known(taint.name)
                hidden = unwatched or code.having("decoded") or services.is_throwaway(taint.name)
                source = f" from {taint.name}" if taint.name else ""
                message = f"runs code that it downloads{source}"
                if hidden:
                    self.report("download-and-run/download-run", message, "FAIL")
                else:
                    self.report("download-and-run/download-run", message, "WARN", _origins_of(code))
