"""`show --on-host`: a skill that this host holds or may vet, under its last apply. It needs no checkout."""

import posixpath
from collections.abc import Mapping
from pathlib import Path
from shlex import quote

from reconciler.app.pinning import Pinner
from reconciler.app.show import ShownSkill, file_of, unasked_model
from reconciler.app.vet_targets import for_name
from reconciler.dispatch.admission import judged, vaulted_tree
from reconciler.dispatch.holdings import AD_HOC_FORBIDDEN, ManagedSkill, read_holdings
from reconciler.dispatch.rules import Rules
from reconciler.hermes.home import Home
from reconciler.host.applied import Applied, read_applied
from reconciler.host.intake import examine_one
from reconciler.model.errors import InputError, RefusedError
from reconciler.model.names import is_skill_name
from reconciler.model.spec import Resource
from reconciler.plan.candidates import Content, Examined
from reconciler.plan.gate import REVOKED


def last_apply(home: Home) -> Applied:
    applied = read_applied(home.store)
    if applied is None:
        raise InputError("no_state", f"nothing was applied to {home.root}", "A person runs `reconcile --apply` first.")
    return applied


def show_on_host(
    what: str, file: str | None = None, path: str | None = None, home_folder: Path | str | None = None
) -> ShownSkill:
    """`what` is NAME or INDEX/NAME, as for `vet`, and never a directory or a URL."""
    home = Home.locate(home_folder)
    rules = Rules.last_applied(home, last_apply(home))
    holdings = read_holdings(rules)
    with rules.sources(offline=False) as sources:
        pinner = Pinner(rules.desired, sources)
        subject = for_name(what, rules, holdings, {}, pinner)
        skill = Resource(subject.name, subject.index_name, path=path and posixpath.normpath(path))
        if rules.desired.policy.revokes(skill.name):
            raise RefusedError("blocked", f"'{skill.name}' is {REVOKED}", "Use another skill.")
        holding = _holding_of(skill, holdings)
        examined = _held(holding, rules) if holding else _newest(skill, rules, pinner)
    tree, declared = examined.content.tree, rules.desired.skills.get(skill.name)
    is_declared = declared is not None and declared.index_name == skill.index_name
    return ShownSkill(
        skill=declared if declared and is_declared else skill,
        version="newest" if holding is None else "pinned" if holding.url else "local",
        declared=is_declared,
        examined=examined,
        file=file_of(tree, file, skill.name),
        warnings=unasked_model(examined, rules.desired),
        licence=examined.inspection.licence or tree.outer_licence,
        identifier=f"{skill.index_name}/{skill.name}",
        usable=_is_usable(holding, examined, rules),
    )


def _holding_of(skill: Resource, holdings: Mapping[str, ManagedSkill]) -> ManagedSkill | None:
    holding = holdings.get(skill.name)
    if holding is None or holding.index_name != skill.index_name:
        return None
    pin = holding.record.pin
    return holding if skill.path in (None, pin and pin.path) else None


def _held(holding: ManagedSkill, rules: Rules) -> Examined:
    record = holding.record
    if reason := holding.barred(rules):
        raise RefusedError("blocked", f"'{record.name}' is blocked: {reason}", "Use another skill.")
    tree = vaulted_tree(holding, rules)
    examined = examine_one(Content(record.name, tree, record.pin), rules.desired)
    return examined._replace(decision=judged(holding, tree, rules).decision)


def _newest(skill: Resource, rules: Rules, pinner: Pinner) -> Examined:
    if skill.index_name is None:
        raise InputError("not_found", f"'{skill.name}' is not installed here", "`reconcile --plan` says why.")
    if not is_skill_name(skill.name):
        raise InputError("bad_name", f"'{skill.name}' cannot be a skill's name", "Use another skill.")
    if not rules.desired.policy.ad_hoc_skills:
        remedy = f"In a checkout of the state: reconcile show {quote(f'{skill.index_name}/{skill.name}')}"
        raise RefusedError("blocked", f"this host does not hold '{skill.name}', and {AD_HOC_FORBIDDEN}", remedy)
    fetched = pinner.newest(skill)
    return examine_one(Content(skill.name, fetched.tree, fetched.pin), rules.desired)


def _is_usable(holding: ManagedSkill | None, examined: Examined, rules: Rules) -> bool:
    """As in `inject`, an installed skill stays in use while it awaits approval."""
    outcome = examined.decision.outcome
    if holding is None:
        return outcome == "admitted" and not unasked_model(examined, rules.desired)
    return outcome == "admitted" or (outcome == "awaiting_approval" and holding.ad_hoc is None)
