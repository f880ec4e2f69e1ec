"""The skills that Hermes finds beside ours, and who put them there."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from reconciler.hermes import config
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError
from reconciler.plan.target import Stranger, Survey, SurveyRequest, Target
from reconciler.storage.files import read_if_present
from reconciler.targets.hermes import bundles, curator, hub, manifest, stock
from reconciler.targets.hermes.sightings import Sightings

STAGING = ".hub/reconciler-staging"
"""A place under the skills root that every Hermes passes over, for when no other is on its file system."""

OWNERS = {
    "stock": "Hermes, as a stock skill",
    "hub": "the Hermes hub",
    "AIWG": "AIWG",
    "agent": "the agent",
    "person": "a person",
}

_AIWG_MARKERS = (".aiwg-managed", ".aiwg-agent-skill.json")
_AIWG_TAG = "aiwg-managed"
_EXTERNAL = "Declare it with `reconcile import`, and take its directory out of skills.external_dirs."


def survey(target: Target, request: SurveyRequest) -> Survey:
    home, warnings = Home(target.root), []
    try:
        settings = config.read_config(home)
    except InputError:
        settings = {}  # reading the config keys reports it
    installs = hub.read_hub(home)
    if installs is None:
        warnings.append(f"{hub.lock_file(home)} is corrupt, so the hub's skills cannot be told from others")
    owners, external = _Owners(home, installs or {}), config.external_roots(home, settings)
    sightings = Sightings(home.skills, request)
    sightings.look_in(home.skills, skip={*request.ours, STAGING})
    for root in filter(Path.is_dir, external):
        sightings.look_in(root, skip=request.ours_elsewhere.get(root, ()))
    skills = sightings.skills()
    return Survey(
        strangers=tuple(owners.stranger(name, path, target) for path, name in skills.items()),
        claims=sightings.claims(),
        owners={
            folder: owners.of(name, folder) for folder, name in request.names.items() if folder not in request.ours
        },
        absences=dict.fromkeys(curator.archived_names(home), "archived by the Curator"),
        also_reads=tuple(external),
        users=bundles.by_skill(home),
        warnings=(*warnings, *_cautions(home, request, settings)),
    )


def active_profile(home: Home) -> Path | None:
    """The profile that the `hermes` command follows instead of this home."""
    name = (read_if_present(home.root / "active_profile") or b"").decode("utf-8", "replace").strip()
    return None if name in ("", "default") else home.root / "profiles" / name


class _Owners:
    """Tells from Hermes's own records who put a directory there."""

    def __init__(self, home: Home, installs: Mapping[str, dict[str, Any]]) -> None:
        self._home, self._usage, self._tags = home, curator.read_usage(home) or {}, manifest.read_manifest(home)
        self._hub_folders = {hub.folder_of(name, entry) for name, entry in installs.items()}
        self._hub_names = installs.keys()

    def stranger(self, name: str, folder: str, target: Target) -> Stranger:
        stranger = Stranger(name, folder, self.of(name, folder), target.name)
        if stranger.is_external:
            return stranger._replace(stays=_EXTERNAL)
        if stranger.owner != "stock":
            return stranger
        try:
            return stranger._replace(is_stock=not stock.is_edited(self._home.skills / folder, self._tags[name]))
        except OSError:
            return stranger  # nothing shows that it is unedited

    def of(self, name: str, folder: str) -> str:
        tag = self._tags.get(name, manifest.TAG)
        if tag == _AIWG_TAG or any(os.path.lexists(self._home.skills / folder / marker) for marker in _AIWG_MARKERS):
            return "AIWG"
        if folder in self._hub_folders or name in self._hub_names:
            return "hub"
        if tag != manifest.TAG:
            return "stock"
        return "agent" if curator.made_by_agent(self._usage.get(name)) else "person"


def _cautions(home: Home, request: SurveyRequest, settings: Mapping[str, Any]) -> Iterator[str]:
    names = set(request.names.values())
    for name in sorted(names & config.disabled_in(settings)):
        yield f"{name} is in skills.disabled of {home.config}, so Hermes will not load it"
    for name in sorted(names & curator.suppressed_names(home)):
        yield f"{name} is in .curator_suppressed: the Curator once archived a skill of that name"
    if os.geteuid() == 0 and home.root.exists() and home.root.stat().st_uid != 0:
        yield "this home is another user's, who may be unable to use what root writes there; run as that user"
    if (home.root / "distribution.yaml").exists():
        yield f"{home.root} is a distribution, and `hermes profile update` may replace what we put there"
    profile = active_profile(home)
    if profile and profile not in request.roots:
        remedy = f"to manage that one, declare it under `targets` or use --home {profile}"
        yield f"the hermes command follows the profile '{profile.name}'; {remedy}"
