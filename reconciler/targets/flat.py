"""The usual agent: it loads `ROOT/skills/NAME/SKILL.md`, and has no installer and no rules for names."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from shlex import quote

from reconciler.model.address import label_of
from reconciler.model.names import folder_name
from reconciler.model.spec import TargetSpec
from reconciler.model.tree import SKILL_FILE, Tree, parents_of
from reconciler.plan.candidates import Inspection
from reconciler.plan.target import Agent, NoNameRules, Stranger, Survey, SurveyRequest, Target
from reconciler.storage.files import real
from reconciler.storage.skill_files import markdown_files, names_in

_STAGING = ".reconciler-staging"


def flat_agent(
    *,
    name: str,
    title: str,
    default_root: str,
    variable: str | None = None,
    survey: Callable[[Target, SurveyRequest], Survey],
    cautions: Callable[[str, Inspection, Tree], Iterable[str]],
) -> Agent:
    def locate(_spec: TargetSpec, _home: Path) -> Path:
        moved = os.environ.get(variable, "").strip() if variable else ""
        return Path(os.path.abspath(os.path.expanduser(moved or default_root)))

    return Agent(
        name=name,
        title=title,
        has_profiles=False,
        variable=variable,
        locate=locate,
        folder_of=lambda skill: folder_name(skill.name),
        staging_places=_staging_places,
        survey=survey,
        profiles_of=lambda _target: (),
        variables=lambda _target: {name for name, value in os.environ.items() if value},
        owners={"person": "a person or an agent"},
        claims=lambda _folder, _paths, _tree: (),
        names=lambda _claims: NoNameRules(),
        cautions=cautions,
        release=lambda _target, _change, _rescue: None,
        reads_settings=False,
        can_share_skills=True,
        process=f"session of {title}",
    )


def top_level_strangers(target: Target, request: SurveyRequest) -> Survey:
    """For an agent that looks one level deep, and calls a skill by its directory."""
    folders = sorted(file.parent.name for file in target.skills.glob(f"*/{SKILL_FILE}"))
    files = {folder: f"{folder}/{SKILL_FILE}" for folder in folders if folder not in request.ours}
    names = names_in(target.skills, files.values())
    return Survey(tuple(Stranger(folder, folder, "person", target.name, names[file]) for folder, file in files.items()))


def strangers_at_any_depth(target: Target, request: SurveyRequest) -> Survey:
    """For an agent that calls a skill by its frontmatter name, and skips directories that start with a dot."""
    names = names_in(target.skills, _visible_skills(markdown_files(target.skills, request.ours)))
    by_folder = {file.rpartition("/")[0]: name for file, name in names.items()}
    strangers = tuple(
        Stranger(name or folder.rpartition("/")[2], folder, "person", target.name)
        for folder, name in sorted(by_folder.items())
        if by_folder.keys().isdisjoint(parents_of(folder))
    )
    return Survey(strangers, warnings=tuple(_namesakes(target, request, strangers)))


def _namesakes(target: Target, request: SurveyRequest, strangers: Iterable[Stranger]) -> Iterator[str]:
    wanted = set(request.names.values())
    for stranger in strangers:
        if stranger.name in wanted and stranger.folder not in request.names:
            label, path = label_of(stranger.name, target.name), target.skills / stranger.folder
            yield f"{label}: {path} has that name too, so an agent finds both; --adopt {quote(label)} rescues that one"


def nested_skills(tree: Tree) -> list[str]:
    """The other skills that an agent which looks at any depth finds inside this one."""
    return _visible_skills(tree.listing)


def _visible_skills(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if path.endswith(f"/{SKILL_FILE}") and "/." not in f"/{path}"]


def _staging_places(target: Target) -> Sequence[Path]:
    """Beside the skills directory. When that is a mount of its own, only a place inside it will do.

    No agent loads from there: some skip directories that start with a dot, and the others look only one level deep.
    """
    return target.root / _STAGING, real(target.skills).parent / _STAGING, target.skills / _STAGING
