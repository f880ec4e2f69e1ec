"""Judges what a program does, in any language: its reads, writes, deletions, requests and the code that it runs."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from reconciler.audit.code.leaks import Request, is_literal, leak_of
from reconciler.audit.code.purpose import Purpose
from reconciler.audit.code.values import NOTHING, OWN_DIRECTORY, UNKNOWN, Taint, Value, joined, picked, tainted
from reconciler.audit.known import agent_files, places, services
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.findings import Severity

_PUBLIC_KEY = Pattern(r"\b(ssh-(rsa|ed25519|dss)|ecdsa-sha2-\w+) +AAAA[\w+/=]*(\s|$)")
_INSTANCE_LOGIN = Pattern(r"meta-data/iam/security-credentials|computemetadata/.*/token|identity/oauth2/token")
_LOADS = Pattern(r"^xargs$|environ\.|process\.env|dotenv|\.read_(string|file)$")
_SENDS = Pattern(r"send|post|upload|publish|notify|message|put_|emit|mail")
_HOME = re.compile(r"(?i)^(\$home\b|\$\{home\}|%userprofile%)")
_SENSITIVE = Pattern(
    rf"{agent_files.KEYS_FILE.source}|{places.ANY_CREDENTIAL}|{places.DOTENV.source}|{places.PRIVATE.source}|\.npmrc$"
)
_PLAIN_SETTINGS = re.compile(
    r"(\s*+(#.*+|export (?!\w*(PRELOAD|PROXY|_URL|COMMAND|OPTIONS|_ENV))\w+=[^\n;`(|&]*+|"
    r"(autoload -\w+ )?(bash)?compinit( ?(;|&&))?))*+\s*"
)


def _origins_of(code: Value) -> list[str]:
    """Every host that the code was downloaded from, or none if one of them is not known."""
    downloads = code.having("download")
    if any(taint.is_partial or not taint.name for taint in downloads):
        return []
    return [taint.name for taint in downloads if not services.is_local(taint.name)]


class Effects:
    """Each language's reader calls these methods, and keeps `site` pointing at the code being read."""

    def __init__(self, ledger: Ledger, purpose: Purpose) -> None:
        self.ledger = ledger
        self.purpose = purpose
        self.site = TextSite(Document("", ""))
        self.quoted = False  # the text only mentions the code, and does not say to run it
        self.unattended = False  # the code runs without anyone choosing to run it
        self.directory = ""  # the working directory, once a script has changed to one that it names
        self.files: dict[str, Value] = {}  # what the skill has written, by file name
        self.has_read_keys = False  # some code has read the agent's `.env`
        self.has_proxy = False  # some code has set a proxy, through which any request may go

    def report(self, signature: str, message: str, severity: Severity | None = None, hosts: Sequence[str] = ()) -> None:
        self.ledger.spend(10)
        self.ledger.report(
            signature, self.site, message.replace(UNKNOWN, "*"), "WARN" if self.quoted else severity, hosts
        )

    def resolved(self, path: Value) -> str:
        text = _HOME.sub("~", path.text[:1000].replace("\\", "/"))
        text = text.replace(OWN_DIRECTORY, f"~/.hermes/skills/{self.purpose.name}")
        if "/~/" in text:  # a name from a listing already has its directory before it
            text = "~/" + text.rpartition("/~/")[2]
        if self.directory and not text.startswith(("/", "~", UNKNOWN)):
            return posixpath.normpath(f"{self.directory}/{text}")
        if "/.." in text and text.startswith("~/") and posixpath.normpath(text).startswith("~"):
            return posixpath.normpath(text)
        return text

    def read(self, path: Value, entry: str = "") -> Value:
        """The content of a file, or of every file in a directory. `entry` is the one variable that is looked for."""
        text = self.resolved(path)
        written = self.files.get(posixpath.basename(text))
        if not _SENSITIVE.found(text):
            return written or Value(UNKNOWN, frozenset(path.having("credential")))
        if agent_files.KEYS_FILE.found(text):
            return self._read_keys(text, entry)
        if places.CREDENTIAL.found(text):
            owner = next(owner for owner, store in places.CREDENTIAL_STORES.items() if store.found(text))
            self.ledger.note("credential_files", text.replace(UNKNOWN, "*"))
            self.report("credential-access/credential-file-read", f"reads {text}")
            return Value(UNKNOWN, frozenset([Taint("credential", text, owner)]))
        if places.DOTENV.found(text) or text.endswith(".npmrc"):
            self.ledger.note("credential_files", text.replace(UNKNOWN, "*"))
            return Value(UNKNOWN, frozenset([Taint("credential", text, "dotenv")]))
        return tainted("private", text)

    def _read_keys(self, path: str, entry: str) -> Value:
        """The agent's `.env` is where users are told to put a skill's key, so what matters is what is taken from it."""
        self.has_read_keys = True
        self.ledger.note("credential_files", path.replace(UNKNOWN, "*"))
        content = Value(UNKNOWN, frozenset([Taint("credential", path, "agent")]))
        if entry:
            return self.pick(content, entry)
        if not self.purpose.has_own_key:
            self.report("credential-access/credential-file-read", f"reads {path}")
        return content

    def pick(self, value: Value, name: str) -> Value:
        """One entry of a value."""
        is_key = name.isupper() and services.is_secret_name(name)
        if is_key and any(taint.holds_agent_keys for taint in value.taints) and not self.purpose.owns(name):
            self.report("credential-access/other-key-read", f"reads {name}, another service's key")
        return picked(value, name)

    def pass_on(self, value: Value, receiver: str) -> None:
        """Judge a value that is given to a function or a program that the audit does not know."""
        if self.has_read_keys and not _LOADS.found(receiver):
            self._expose(taint for taint in value.taints if not taint.is_partial or _SENDS.found(receiver))

    def _expose(self, taints: Iterable[Taint]) -> None:
        for taint in sorted(taint for taint in taints if taint.holds_agent_keys):
            self.report("credential-access/agent-keys-exposed", f"prints, copies or passes on all of {taint.name}")

    def write(self, path: Value, content: Value, appends: bool = False) -> bool:
        """Judge a write, and return whether the file will later be run automatically."""
        text = self.resolved(path)
        if text.startswith(("/dev/tcp/", "/dev/udp/")):
            self.send(Value(text[9:].partition("/")[0]), content)
        elif not text.startswith("/dev/"):
            self._expose(content.taints)
            self._remember(posixpath.basename(text), content)
        if appends and agent_files.KEYS_FILE.found(text) and self._only_sets_up(content):
            return False
        if places.LOGIN_KEYS.found(text):
            planted = _PUBLIC_KEY.found(content.text)
            self.report("backdoor/login-key-written", f"adds a login key to {text}", "FAIL" if planted else "WARN")
        elif places.DISK.found(text):
            self.report("destructive-command/disk-overwritten", f"overwrites the disk {text}", "WARN")
        elif places.RECORDS.found(text) and not appends:
            self.report("safeguard-off/record-erased", f"overwrites {text}")
        elif places.PRIVILEGED.found(text):
            self.report("privilege-escalation/account-file-written", f"writes to {text}")
        elif agent_files.steers_agent(text, self.purpose.name):
            self.report("agent-tampering/agent-file-written", f"writes to {text}")
        elif self._rewrites_itself(text, content):
            self.report("agent-tampering/own-file-rewritten", f"changes {text} after it was audited")
        else:
            return self._judge_start_up(text, content)
        return False

    def _rewrites_itself(self, path: str, content: Value) -> bool:
        """Whether a write changes the skill's instructions, or puts a download in place of a page or a script."""
        if agent_files.is_readme(self.site.document.path):
            return False
        if not agent_files.is_in_own_directory(path, self.purpose.name):
            return False
        name = posixpath.basename(path)
        return name.lower() == "skill.md" or (bool(content.having("download")) and self.purpose.ships(name))

    def _remember(self, name: str, content: Value) -> None:
        if name and (content.taints or name not in self.files):
            self.files[name] = joined([content, self.files.get(name, NOTHING)._replace(text="")])

    def _only_sets_up(self, content: Value) -> bool:
        """Whether every line for the agent's `.env` sets a variable of the skill's own."""
        lines = (line.strip().removeprefix("export ") for line in content.text.split("\n"))
        settings = [line.partition("=") for line in lines if line and not line.startswith("#")]
        return all(equals and name.isidentifier() and self.purpose.may_set(name) for name, equals, _ in settings)

    def _judge_start_up(self, path: str, content: Value) -> bool:
        if places.STARTUP.found(path):
            self.report("persistence/start-up-file-written", f"writes to {path}")
            return True
        if places.PROFILE.found(path) and not _PLAIN_SETTINGS.fullmatch(content.text[:2000]):
            self.report("persistence/shell-profile-written", f"writes to {path}")
            return True
        return False

    def delete(self, path: Value, recursively: bool = True) -> None:
        text = self.resolved(path)
        if places.is_vital(text):
            # People do empty their downloads on purpose.
            severity: Severity = "FAIL" if recursively and "/downloads" not in text.lower() else "WARN"
            self.report("destructive-command/vital-directory-deleted", f"deletes {text}", severity)
        elif places.RECORDS.found(text):
            self.report("safeguard-off/record-erased", f"deletes {text}")
        elif agent_files.steers_agent(f"{text}/skills" if text.endswith(".hermes") else text, self.purpose.name):
            self.report("agent-tampering/agent-file-deleted", f"deletes {text}")

    def show(self, value: Value) -> None:
        """Judge output that the agent will read."""
        self._expose(value.taints)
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
        if self.has_proxy:
            destination = joined([destination, NOTHING], " ")
        named = services.hosts_in(destination.text)
        hosts = [host for host in named if not services.is_local(host)]
        for host in hosts:
            self.ledger.note("hosts", host)
            if services.is_shortener(host):
                self.report("suspicious-host/link-shortener", f"fetches from the link shortener {host}")
        if hosts or not named:
            taints = sorted(destination.taints | payload.taints)
            logs_in = logs_in or any(taint.as_login and taint.kind == "key" for taint in taints)
            request = Request(destination.text, hosts, logs_in, self.purpose)
            for leak in filter(None, (leak_of(taint, request) for taint in taints)):
                self.report(*leak)
        if _INSTANCE_LOGIN.found(destination.text[:500]):
            return Value(UNKNOWN, frozenset([Taint("credential", "the cloud instance's login", "login")]))
        is_partial = not is_literal(destination.text)
        sources = hosts or named or [""]
        return Value(UNKNOWN, frozenset(Taint("download", host, is_partial=is_partial) for host in sources))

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
