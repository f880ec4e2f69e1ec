"""Hermes: the home itself, or one of its profiles, which is a home of its own below `profiles/`."""

import os
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.model.errors import RefusedError
from reconciler.model.spec import TargetSpec
from reconciler.plan.target import Agent, Target
from reconciler.targets.hermes import hub, names, survey


def _locate(spec: TargetSpec, home: Path) -> Path:
    if spec.profile is None:
        return home
    if home.parent.name != "profiles":
        return home / "profiles" / spec.profile
    if home.name != spec.profile:
        raise RefusedError("profile", "this home is itself a profile, and Hermes has none inside another")
    return home


def _profiles_of(target: Target) -> list[Path]:
    """Unlike `glob`, it raises for a directory that it may not list."""
    profiles = target.root / "profiles"
    return sorted(filter(os.path.isdir, profiles.iterdir())) if profiles.is_dir() else []


def _variables(target: Target) -> set[str]:
    return {name for name, value in os.environ.items() if value} | Home(target.root).saved_variables().keys()


HERMES = Agent(
    name="hermes",
    title="Hermes",
    has_profiles=True,
    variable=None,
    locate=_locate,
    folder_of=lambda skill: skill.folder,
    staging_places=lambda target: [target.skills / survey.STAGING],
    survey=survey.survey,
    profiles_of=_profiles_of,
    variables=_variables,
    owners=survey.OWNERS,
    claims=names.claims_at,
    names=names.Namespace,
    cautions=lambda _name, _inspection, _tree: (),  # the audit reports a SKILL.md that Hermes cannot read
    release=hub.release,
    reads_settings=True,
    can_share_skills=False,
    process="gateway",
)
