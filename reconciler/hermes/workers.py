"""The worker registries: the definitions that apply put on this host, for the home's gateway and each profile's."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.inventory import Values
from reconciler.model.worker import Worker
from reconciler.storage.formats import Format


class _Registry(NamedTuple):
    workers: Mapping[str, Values]


def _workers_in(registry: _Registry) -> dict[str, Worker]:
    return {name: Worker.from_data(name, entry) for name, entry in registry.workers.items()}


_FORMAT = Format(_Registry, check=_workers_in)


def registry_file(home: Home, profile: str | None = None) -> Path:
    return home.store.root / (f"workers@{profile}.json" if profile else "workers.json")


def read_workers(home: Home, profile: str | None = None) -> dict[str, Worker]:
    return _workers_in(_FORMAT.read(registry_file(home, profile)) or _Registry({}))


def write_workers(home: Home, workers: Mapping[str, Worker], profile: str | None = None) -> None:
    _FORMAT.write(registry_file(home, profile), _Registry({name: worker.to_data() for name, worker in workers.items()}))


def all_workers(home: Home) -> dict[str, Worker]:
    registries = (read_workers(home, profile) for profile in (*_profiles(home), None))
    return {name: worker for registry in registries for name, worker in registry.items()}


def profile_of(home: Home, worker: Worker) -> Home | None:
    """The profile whose gateway runs a worker, or None for the home's own."""
    for profile in _profiles(home) if worker.targets else ():
        if worker.id in read_workers(home, profile):
            return Home(home.root / "profiles" / profile)
    return None


def _profiles(home: Home) -> list[str]:
    """A profile that has got a store of its own has its own roster too."""
    names = sorted(file.stem.partition("@")[2] for file in home.store.root.glob("workers@*.json"))
    return [name for name in names if not Home(home.root / "profiles" / name).store.inventory_file.exists()]
