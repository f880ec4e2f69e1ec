"""The scheduled jobs and their timing, independent of any scheduler's syntax."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.following import Followed, follow
from reconciler.app.reporting import check_place
from reconciler.app.requests import Request
from reconciler.app.serve_keys import keys_file
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.remote import Remote
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place
from reconciler.model.urls import is_local
from reconciler.storage.cache import cache_root, key_of
from reconciler.targets.registry import AGENTS

HOUR, DAY, WEEK = 60, 24 * 60, 7 * 24 * 60  # in minutes
REFRESH_HOUR = 9  # on Mondays, when a laptop is likely to be on

_INTERVAL = re.compile(r"(\d{1,6}) ?(s|sec|m|min|h|d)", re.ASCII)
_SECONDS = {"s": 1, "m": 60, "h": 60 * HOUR, "d": 60 * DAY}
_BARE_PATH = ("/usr/bin", "/bin")  # the only directories that every scheduler has on its PATH


class ScheduleOptions(NamedTuple):
    state: str | Path | None = None
    home: Path | str | None = None
    ref: str | None = None
    host: str | None = None
    allowed_signers: Path | None = None
    metrics: Path | None = None
    every: str = "15m"
    path: str | None = None
    groups: Sequence[str] | None = None
    report: str | None = None
    on_change: str | None = None


class Timing(NamedTuple):
    period: int  # in minutes: a divisor of an hour, whole hours that divide a day, or a week
    seed: int  # derived from the host and the home, so that hosts run at different but stable times

    @property
    def spread(self) -> int:
        """The number of minutes over which different hosts' start times are spread."""
        return HOUR if self.period == WEEK else self.period

    @property
    def second(self) -> int:
        return self.seed // self.spread % 60

    @property
    def minutes(self) -> range:
        return range(self.seed % self.spread % HOUR, HOUR, self.period)

    @property
    def hours(self) -> range | None:
        """None for every hour."""
        if self.period == WEEK:
            return range(REFRESH_HOUR, REFRESH_HOUR + 1)
        return range(self.seed % self.period // HOUR, 24, self.period // HOUR) if self.period > HOUR else None


class Metrics(NamedTuple):
    command: tuple[str, ...]
    file: Path

    def script(self, quote: Callable[[str], str] = shlex.quote) -> str:
        """The collector reads only `*.prom`, so it never sees the file half written."""
        file = quote(str(self.file))
        return f"{' '.join(map(quote, self.command))} >{file}.tmp && mv -f {file}.tmp {file}"


class ScheduledJob(NamedTuple):
    name: str
    description: str
    command: tuple[str, ...]
    environment: Mapping[str, str]
    timing: Timing
    metrics: Metrics | None = None  # written after the command, whether or not it succeeds

    def script(self, quote: Callable[[str], str] = shlex.quote) -> str:
        """For `sh`. It exits as the command did, or with 3 when only the metrics failed."""
        command = " ".join(map(quote, self.command))
        if self.metrics is None:
            return command
        return f"{command}; code=$?; {self.metrics.script(quote)} || code=$((code ? code : 3)); exit $code"


Job = ScheduledJob  # the earlier name, which is public API


class Service(NamedTuple):
    """A program that is kept running."""

    name: str
    description: str
    command: tuple[str, ...]
    environment: Mapping[str, str]


def service_name(home: Home) -> str:
    return f"{_stem(home)}-serve"


def service_for(home: Home, address: str, port: int) -> Service:
    """`serve`. It gets this PATH, because the verify commands that it runs need their tools."""
    listening = ("--bind", address, "--port", str(port))
    command = (*_program(), "serve", *listening, "--env-file", str(keys_file(home)), "--home", str(home.root))
    path = ":".join(filter(os.path.isabs, os.get_exec_path()))
    environment = {**_environment(), "PATH": path}
    _require_printable(*command, *environment.values())
    return Service(service_name(home), "Serve the Worker API of Hermes", command, environment)


def _stem(home: Home) -> str:
    return f"hermes-reconciler-{key_of(str(home.root.resolve()))[:8]}"


def job_names(home: Home) -> tuple[str, str, str]:
    """The names depend only on the home, so a new schedule replaces that home's old one and no other."""
    stem = _stem(home)
    return f"{stem}-apply", f"{stem}-refresh", f"{stem}-gc"


def jobs_for(options: ScheduleOptions) -> tuple[ScheduledJob, ScheduledJob, ScheduledJob]:
    """The apply, the weekly refresh and the daily `gc`."""
    home, program, environment = Home.locate(options.home), _program(), _environment()
    at_home = ("--home", str(home.root))
    as_host = _option("--host", options.host or None)
    apply = (*program, "--apply", *_source_options(options), *at_home, *as_host, *_host_options(options))
    status = (*program, "status", "--format", "prometheus", *at_home, *as_host)
    metrics = Metrics(status, _metrics_file(options.metrics)) if options.metrics else None
    _require_printable(*apply, *environment.values(), str(options.metrics))

    seed = int(key_of(options.host or "", os.uname().nodename, str(home.root))[:12], 16)
    apply_name, refresh_name, gc_name = job_names(home)
    refresh = (*program, "refresh", "--confirm", *at_home)
    gc = (*program, "gc", *at_home)
    timing = Timing(_period(options.every), seed)
    daily = Timing(DAY, seed + timing.period // 2)  # between two applies, which take the same lock
    return (
        ScheduledJob(apply_name, "Apply the desired state of Hermes", apply, environment, timing, metrics),
        ScheduledJob(refresh_name, "Refresh the skill catalogues of Hermes", refresh, environment, Timing(WEEK, seed)),
        ScheduledJob(gc_name, "Drop old generations of Hermes and tidy the cache", gc, environment, daily),
    )


def followed_by(options: ScheduleOptions) -> Followed:
    request = Request(ref=options.ref, allowed_signers=options.allowed_signers, path=options.path)
    return follow(request, Home.locate(options.home).store)


def _source_options(options: ScheduleOptions) -> tuple[str, ...]:
    """Without `--state`, it is the one that an apply here would take."""
    if not options.state:
        options = options._replace(state=followed_by(options).request.state)
    return "--state", _state(options), *_option("--ref", options.ref), *_option("--path", options.path)


def _host_options(options: ScheduleOptions) -> tuple[str, ...]:
    signers = options.allowed_signers and _existing_file(options.allowed_signers)
    return (
        *_option("--allowed-signers", signers),
        *(word for group in options.groups or () for word in ("--group", group)),
        *_option("--report", options.report and check_place(options.report)),
        *_option("--on-change", options.on_change),
    )


def _period(every: str) -> int:
    match = _INTERVAL.fullmatch(every.strip().lower())
    minutes, seconds = divmod(int(match[1]) * _SECONDS[match[2][0]], 60) if match else (0, 0)
    if minutes and not seconds and (HOUR % minutes == 0 or minutes % HOUR == DAY % minutes == 0):
        return minutes
    remedy = "Use minutes that divide an hour, or hours that divide a day: 5m, 15m, 1h, 6h, 1d."
    raise InputError("usage", f"--every {every} is not an interval that a calendar can keep", remedy)


def _state(options: ScheduleOptions) -> str:
    """The job's `--state`: a URL or an absolute path. Symlinks are kept, since a deployment may repoint them."""
    given = os.fspath(options.state or "")
    Remote.parse(given or ".", options.ref, options.path)  # only to raise on bad input, such as credentials in the URL
    path = Path(os.path.abspath(os.path.expanduser(given)))
    if "://" in given or not (is_local(given) or path.exists()):
        return given
    is_repository = options.ref or options.allowed_signers or (path / "objects").is_dir()
    if is_repository and path.is_dir():
        return str(path)
    if options.path:
        WorkingFolder.locate(path / options.path)  # only to raise when there is none
        return str(path)
    return os.path.abspath(WorkingFolder.locate(given).path)


def _program() -> tuple[str, ...]:
    """The command that starts this installation of the program, and not another one on PATH."""
    for path in (Path(os.path.abspath(sys.argv[0])), Path(sys.executable).with_name("reconcile")):
        if path.name == "reconcile" and os.access(path, os.X_OK):
            return (str(path),)
    return (sys.executable, "-P", "-m", "reconciler")


def _environment() -> dict[str, str]:
    """The variables that a job needs and a scheduler does not set. They never include a secret."""
    environment = {}
    git = os.path.dirname(shutil.which("git") or "")
    if os.path.isabs(git) and git not in _BARE_PATH:
        environment["PATH"] = ":".join((git, *_BARE_PATH))
    if cache_root().parent != Path.home() / ".cache":
        environment["XDG_CACHE_HOME"] = str(cache_root().parent)
    for variable in ("HF_ENDPOINT", "RECONCILE_EMBEDDING_MODEL"):  # or a refresh would turn to the public hub
        if (value := os.environ.get(variable, "").strip()) and not re.search(r"://[^/]*@", value):
            environment[variable] = value
    for variable in filter(None, (agent.variable for agent in AGENTS.values())):
        if root := os.environ.get(variable, "").strip():
            environment[variable] = os.path.abspath(os.path.expanduser(root))
    return environment


def _option(flag: str, value: object) -> tuple[str, ...]:
    return () if value is None else (flag, str(value))


def _existing_file(given: Path) -> Path:
    path = Path(os.path.abspath(given.expanduser()))
    if not path.is_file():
        raise InputError("usage", "there is no such file", "Correct --allowed-signers.", Place(str(given)))
    return path


def _metrics_file(given: Path) -> Path:
    path = Path(os.path.abspath(given.expanduser()))
    if path.is_dir():
        raise InputError("usage", "it is a directory", f"Use --metrics {path}/hermes.prom", Place(str(given)))
    return path


def _require_printable(*words: str) -> None:
    for word in words:
        if not word.isprintable():
            message = f"'{word}' holds a line break or another character that no schedule can carry"
            raise InputError("usage", message, "Rename it, or name a link to it.")
