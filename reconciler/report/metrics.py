"""A host's status in Prometheus's text format, for the node exporter's textfile collector."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from reconciler import __version__
from reconciler.app.host_resources import HostResource
from reconciler.app.resource_states import resource_states, still_revoked
from reconciler.app.status import Status
from reconciler.kinds.registry import KINDS
from reconciler.model.address import MCP_SERVER
from reconciler.model.gated import GATED
from reconciler.model.hooks import HOOK
from reconciler.model.text import printable
from reconciler.plan.kind import TreeKind

if TYPE_CHECKING:
    from reconciler.app.worker_health import WorkersHealth

Labels = Mapping[str, str]

# Each is reported even at zero, so that a graph has no gaps.
_HOLD_CODES = ("awaiting_approval", "bad_revision", "blocked", "conflict", "drift", "guard", "paused", "unmanaged")
_LISTED_KINDS = (*GATED, HOOK, "profile")
_LONGEST_LABEL = 200  # of a resource, whose author chooses its name and version


class Gauge(NamedTuple):
    name: str
    help: str
    samples: Sequence[tuple[Labels, float]]


def prometheus(status: Status, resources: Sequence[HostResource], workers: "WorkersHealth | None" = None) -> str:
    # The collector merges every file of a machine, so each series names its home.
    identity = {"host": status.host, "home": str(status.home.root)}
    lines = []
    gauges = [*_apply_gauges(status), *_content_gauges(status), *_resource_gauges(status, resources)]
    for gauge in (*gauges, *(_worker_gauges(workers) if workers else ())):
        name = f"reconciler_{gauge.name}"
        lines += [f"# HELP {name} {gauge.help}", f"# TYPE {name} gauge"]
        lines += [f"{name}{{{_labels(identity | dict(labels))}}} {value}" for labels, value in gauge.samples]
    return "".join(f"{line}\n" for line in lines)


def _apply_gauges(status: Status) -> Iterator[Gauge]:
    inventory, attempt = status.inventory, status.attempt
    attempted = attempt.revision if attempt else None
    info = {
        "state": inventory.state_name or "",
        "ref": status.ref or "",
        "revision": inventory.revision or "",
        "attempted_revision": attempted or "",
        "digest": inventory.digest,
        "version": __version__,
    }
    yield Gauge("info", "The revision applied, the one attempted, and the managed state's digest.", [(info, 1)])
    yield _single("generation", "The current generation, or 0 before any apply.", status.generation or 0)
    yield _single(
        "last_attempt_timestamp_seconds",
        "When the last apply ended, or 0 before any.",
        int(attempt.time) if attempt else 0,
    )
    yield _single(
        "last_attempt_success",
        "1 when the last apply met no error; 0 when it did, or before any.",
        bool(attempt and not attempt.errors and status.generation),
    )
    yield _single(
        "behind",
        "1 when the revision last attempted is not the one applied, or none was ever applied.",
        status.generation is None or attempted not in (None, inventory.revision),
    )
    yield _single("paused", "1 between a rollback and `resume`.", inventory.paused is not None)


def _content_gauges(status: Status) -> Iterator[Gauge]:
    owned = Counter(address.kind for address in (*status.inventory.trees, *status.inventory.values))
    for about in (kind.about for kind in KINDS if kind.about.section):
        description = f"{about.heading} that the reconciler owns, counted on each target."
        yield _single(f"managed_{about.section}", description, owned[about.name])
    can_drift = [kind.about.name for kind in KINDS if isinstance(kind, TreeKind) or kind.shows_drift]
    yield _single("unmanaged_skills", "Skills that others put there.", len(status.unmanaged))
    yield _single("ad_hoc_skills", "Vaulted skills that Git does not declare.", len(status.ad_hoc))
    yield _single("rescued_edits", "Displaced content that waits in rescue/.", len(status.rescued))
    yield _single("status_errors", "Things that this look at the host could not check.", len(status.errors))
    kinds, codes = [drift.kind for drift in status.drift], [hold.code for hold in status.held]
    yield Gauge("drifted", "Owned things that were edited or are missing.", _tally("kind", can_drift, kinds))
    yield Gauge("held", "Changes that the last apply held back.", _tally("code", _HOLD_CODES, codes))


def _resource_gauges(status: Status, resources: Sequence[HostResource]) -> Iterator[Gauge]:
    kinds = [stranger.kind for stranger in status.undeclared]
    yield Gauge("unmanaged", "What nobody declared, and no agent manages.", _tally("kind", _LISTED_KINDS, kinds))
    # Two copies of one skill may have the same labels, and a series may stand only once.
    series = Counter(map(_resource_labels, resources, resource_states(status, resources)))
    yield Gauge("resources", "All that the agents have, ours or not.", [(dict(key), n) for key, n in series.items()])
    yield _single("revoked", "What is revoked and still on the host.", len(still_revoked(status)))
    withheld = Counter(each.server for each in status.withheld)
    servers = [address for address in sorted(status.inventory.values) if address.kind == MCP_SERVER]
    samples: list[tuple[Labels, int]] = [({"target": at.target, "server": at.name}, withheld[at]) for at in servers]
    yield Gauge("withheld_tools", "Approved tools that the proxy keeps from the agent.", samples)


def _worker_gauges(health: "WorkersHealth") -> Iterator[Gauge]:
    from reconciler.workers.listing import by_worker, total_cost

    totals = by_worker(health.totals)
    up = [({"worker": name}, int(is_up)) for name, is_up in health.gateways]
    yield Gauge("gateway_up", "1 when the gateway of a worker that has had a task answers.", up)
    doing = [({"worker": state.member.worker.id, "status": state.status}, 1) for state in health.workers]
    yield Gauge("worker_status", "What each worker is doing.", doing)
    tasks = [({"worker": total.worker_id, "status": total.status}, total.tasks) for total in health.totals]
    yield Gauge("tasks", "Stored tasks.", tasks)
    tokens = [({"worker": name}, sum(total.tokens for total in own)) for name, own in totals.items()]
    yield Gauge("task_tokens", "Tokens that the stored tasks spent.", tokens)
    costs = [({"worker": name}, cost) for name, own in totals.items() if (cost := total_cost(own)) is not None]
    yield Gauge("task_cost_usd", "What the stored tasks cost, where Hermes records it.", costs)
    ends = [
        (
            {"worker": task.brief.worker.id, "status": task.status},
            int(datetime.fromisoformat(task.ended_at).timestamp()),
        )
        for task in (state.last for state in health.workers)
        if task and task.ended_at
    ]
    yield Gauge("last_task_timestamp_seconds", "When each worker's last task ended, and how.", ends)


def _resource_labels(resource: HostResource, state: str) -> tuple[tuple[str, str], ...]:
    fields = ("target", "kind", "name", "owner", "version", "commit", "digest", "verdict")
    labels = {field: _spelled_out(getattr(resource, field) or "")[:_LONGEST_LABEL] for field in fields}
    return (*labels.items(), ("managed", str(resource.managed).lower()), ("state", state))


def _single(name: str, description: str, value: int) -> Gauge:
    return Gauge(name, description, [({}, int(value))])


def _tally(label: str, expected: Sequence[str], seen: Sequence[str]) -> list[tuple[Labels, int]]:
    return [({label: value}, seen.count(value)) for value in sorted({*expected, *seen})]


def _labels(labels: Labels) -> str:
    return ",".join(f'{name}="{_escape(value)}"' for name, value in labels.items())


def _spelled_out(value: str) -> str:
    # A path need not be UTF-8, and one invalid byte makes the collector drop the whole file.
    text = value.encode(errors="backslashreplace").decode()
    return "\n".join(map(printable, text.split("\n")))


def _escape(value: str) -> str:
    return _spelled_out(value).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
