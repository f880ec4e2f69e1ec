"""What a task's brief says of skills: the text of those that the task names, and the settings of the worker's own."""

from collections.abc import Mapping

from reconciler.hermes.home import Home
from reconciler.hermes.workers import profile_of
from reconciler.host.inventory import read_inventory
from reconciler.model.address import HOME, SKILL
from reconciler.model.worker import Worker
from reconciler.workers.brief import Brief, BriefedSkills
from reconciler.workers.scope import within_any


def with_skills(home: Home, brief: Brief) -> Brief:
    """Raises unless the gate admits each skill today. What the brief said of skills before is replaced."""
    read_roots = tuple(root for root in brief.scope.read_roots if root not in brief.skills.folders)
    text, folders = _named_skills(home, brief)
    added = tuple(folder for folder in folders if not within_any(folder, read_roots))
    skills = BriefedSkills(text=text, folders=added, settings=_settings(home, brief.worker))
    return brief._replace(skills=skills, scope=brief.scope._replace(read_roots=read_roots + added))


def _named_skills(home: Home, brief: Brief) -> tuple[str, list[str]]:
    """Their text, and their directories."""
    if not brief.request.skills:
        return "", []
    from reconciler.app.inject import inject

    task = brief.redacted(brief.request.task)  # the ledger keeps it
    injection = inject(brief.request.skills, "text", home_folder=home.root, task=task)
    return injection.handover.prompt_prefix or "", [str(skill.folder.resolve()) for skill in injection.skills]


def _settings(home: Home, worker: Worker) -> Mapping[str, Mapping[str, str]]:
    """Hermes adds a skill's settings only to a slash command, and a worker loads its skills with `skill_view`."""
    if not worker.skills:
        return {}
    from reconciler.app.dispatch_rules import load_rules
    from reconciler.dispatch.admission import admit

    inventory = read_inventory(home.store)
    installed = inventory.trees_on(worker.target if worker.target in inventory.targets else HOME, SKILL)
    names = [name for name in worker.skills if name in installed]
    if not names:
        return {}
    rules, folder = load_rules(None, None, home, offline=True), (profile_of(home, worker) or home).skills
    return {name: config for name in names if (config := admit(name, rules, folder).config)}
