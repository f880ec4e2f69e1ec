"""`doctor`: whether a host is fit to follow a desired state. It never writes to the home."""

from collections.abc import Callable, Iterator
from functools import partial

from reconciler.app.doctor import capabilities, hermes, machine, records, tasks
from reconciler.app.doctor.checks import Cause, Check, Result, problem
from reconciler.app.requests import Request
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, ReconcilerError, RefusedError, disk_fault
from reconciler.model.text import some

_OF_THE_HOME: dict[str, Callable[[Home], Iterator[Result]]] = {
    "home": machine.folders,
    "targets": machine.targets,
    "swap": machine.swap,
    "inventory": records.inventory,
    "vault": records.vault,
    "last apply": records.last_apply,
    "pause": records.pause,
    "drift": hermes.drift,
    "revocations": hermes.revocations,
    "unmanaged": capabilities.unmanaged,
    "servers": capabilities.servers,
    "pins": hermes.curator_pins,
    "config": hermes.configuration,
    "profile": hermes.profile,
    "names": hermes.names,
    "sandbox": records.sandbox,
    "workers": records.workers,
    "gateways": tasks.gateways,
    "tasks": tasks.tasks,
}


def doctor(request: Request) -> list[Check]:
    home = Home.locate(request.home)
    checks: dict[str, Callable[[], Iterator[Result]]] = {
        "git": machine.git,
        "cache": machine.cache,
        "state": partial(records.desired_state, request, home),
        **{name: partial(check, home) for name, check in _OF_THE_HOME.items()},
    }
    return [Check(name, result) for name, check in checks.items() for result in _attempt(check)]


def _attempt(check: Callable[[], Iterator[Result]]) -> Iterator[Result]:
    """A check that cannot finish is a problem, and stops no other."""
    try:
        yield from check()
    except OSError as error:
        fault = disk_fault(error)
        yield problem("degraded", f"could not check: {fault}", fault.remedy)
    except ReconcilerError as error:
        remedy = error.faults[0].remedy or "Mend that, and run this again."
        yield problem(_cause(error), some([str(fault) for fault in error.faults], 3), remedy)


def _cause(error: ReconcilerError) -> Cause:
    if isinstance(error, InputError):
        return "input"
    return "held" if isinstance(error, RefusedError) else "degraded"
