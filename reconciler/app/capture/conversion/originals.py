"""What a target has now, as the conversion takes it."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from reconciler.app.capture.conversion.records import Original
from reconciler.hermes import cron, soul
from reconciler.hermes.home import Home
from reconciler.kinds.plugin.survey import plugins_root
from reconciler.model.address import CRON_JOB, PERSONA, PLUGIN
from reconciler.plan.inputs import Observed
from reconciler.plan.target import Stranger, Target
from reconciler.targets.claude_code import state_file
from reconciler.targets.codex import config_file


def is_convertible(stranger: Stranger) -> bool:
    """Of the kinds that have an importer, what is not in another's keeping."""
    return stranger.has_files if stranger.kind == PLUGIN else stranger.value is not None


def of_stranger(stranger: Stranger, target: Target, observed: Observed, owned: Collection[str]) -> Original:
    """`owned` are the names of our own values of its kind there."""
    if stranger.kind == PLUGIN:
        return of_plugin(stranger.name, target, stranger.folder)
    value = observed.values[target.name, stranger.kind].values[stranger.name]
    return of_value(stranger.kind, stranger.name, target, value, owned)


def of_plugin(name: str, target: Target, folder: str) -> Original:
    return Original(PLUGIN, name, target, plugins_root(target) / folder, folder=folder)


def of_value(kind: str, name: str, target: Target, value: Any, owned: Collection[str]) -> Original:
    original = Original(kind, name, target, _file_of(kind, target), value)
    if kind != CRON_JOB:
        return original
    job = cron.named_jobs(cron.read_jobs(Home(target.root)), owned).get(name, {})
    return original._replace(job_id=str(job.get("id", "")))


def _file_of(kind: str, target: Target) -> Path:
    home = Home(target.root)
    if kind == CRON_JOB:
        return cron.jobs_file(home)
    if kind == PERSONA:
        return target.root / soul.FILE
    if target.agent.name == "claude-code":
        return state_file(target)
    return config_file(target) if target.agent.name == "codex" else home.config
