"""The keys that a worker's task needs. They go to one command's environment, and nowhere else."""

from collections.abc import Mapping
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.hermes.workers import all_workers, profile_of

_OF_THE_JUDGE = ("RECONCILE_JUDGE_", "RECONCILE_LLM_")
_FALLBACK = "HERMES_API_KEY"


def saved_keys(root: Path, worker_id: str) -> Mapping[str, str]:
    """From the home's `.env`, and over that from the `.env` of the worker's profile.

    Only a declared worker gets any: whoever defines an ad hoc one could have any variable sent to any endpoint.
    """
    home = Home(root)
    worker = all_workers(home).get(worker_id)
    if worker is None:
        return {}
    saved = home.saved_variables()
    keys = {name: value for name, value in saved.items() if name.startswith(_OF_THE_JUDGE)}
    if profile := profile_of(home, worker):
        saved |= profile.saved_variables()
    return keys | {name: saved[name] for name in (worker.api_key_env, _FALLBACK) if name in saved}
