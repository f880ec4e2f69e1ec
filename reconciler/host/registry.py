"""The worker registry: the definitions that apply put on this host."""

from collections.abc import Mapping
from typing import Any

from reconciler.hermes.home import Home
from reconciler.model.worker import Worker
from reconciler.storage.records import read_record, write_record

VERSION = 1
FILE = "workers.json"


def read_workers(home: Home) -> dict[str, Worker]:
    return read_record(home.ours / FILE, VERSION, _decode) or {}


def write_workers(home: Home, workers: Mapping[str, Worker]) -> None:
    write_record(home.ours / FILE, VERSION, {"workers": {name: w.to_data() for name, w in workers.items()}})


def _decode(data: dict[str, Any]) -> dict[str, Worker]:
    return {name: Worker.from_data(name, entry) for name, entry in data["workers"].items()}
