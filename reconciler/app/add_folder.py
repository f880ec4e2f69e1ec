"""A directory as a new local skill."""

import os
from pathlib import Path
from typing import NamedTuple

from reconciler.app.capture.copies import read_copy, target_of, usual_local
from reconciler.app.capture.ignores import ignores_of
from reconciler.app.lookup import AddOptions, Lookup
from reconciler.git.checkout import checkout_for_links
from reconciler.model.errors import InputError, Place
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.spec import Resource
from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.storage.files import real


class LocalSkill(NamedTuple):
    skill: Resource
    tree: Tree
    destination: Path | None  # of its copy; None when it is inside the desired state already


def local_skill(identifier: str, lookup: Lookup, options: AddOptions) -> LocalSkill:
    state, source = lookup.state, real(os.path.expanduser(identifier))
    source = source.parent if source.name == SKILL_FILE else source
    if not (source / SKILL_FILE).is_file():
        remedy = "Name a skill's own directory, or a Git repository."
        raise InputError("not_found", f"there is no {SKILL_FILE} here", remedy, Place(identifier))
    name = parse_frontmatter((source / SKILL_FILE).read_bytes()).name or source.name
    local, base = usual_local(name), real(state.base)
    if base.is_relative_to(source):
        raise InputError("overlap", "the desired state is inside this skill", "Move it out.", Place(identifier))
    is_inside = source.is_relative_to(base)
    entry = {"local": source.relative_to(base).as_posix() if is_inside else local, **options.given()}
    skill = lookup.declared_with(entry, identifier)._replace(name=name)
    if is_inside:
        return LocalSkill(skill, state.local_tree(skill), None)
    destination = target_of(state, local)
    with ignores_of(state.base) as ignores:
        copy = read_copy(name, source, destination, ignores, skill.exclude, checkout_for_links(source))
    return LocalSkill(skill, copy.tree, destination)
