"""A held skill meets the gate again each time that it is used."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from shlex import quote
from typing import Any, NamedTuple

from reconciler.dispatch.holdings import ManagedSkill, read_holdings
from reconciler.dispatch.rules import Rules
from reconciler.host.intake import examine_one
from reconciler.host.vault import Vault
from reconciler.kinds.skill.candidates import recorded
from reconciler.model.errors import DegradedError, InputError, RefusedError, did_you_mean
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.inventory import Installed
from reconciler.model.settings import settings_of
from reconciler.model.spec import Approval
from reconciler.model.tree import Tree, short
from reconciler.plan.candidates import Candidate, Content
from reconciler.plan.gate import REVOKED
from reconciler.plan.target import Target


class Admitted(NamedTuple):
    record: Installed  # with today's tier, sandbox and projection
    tree: Tree  # verified against the digest
    target: Target
    installed: bool
    warning: str = ""
    runs_here: bool = True  # by its `platforms`, which do not bind a script in a container

    @property
    def config(self) -> Mapping[str, str]:
        """The declared values over the skill's own defaults, as text."""
        settings = settings_of(frontmatter_of(self.tree))
        defaults = {key: setting.default for key, setting in settings.items() if setting.default is not None}
        return {key: _text(value) for key, value in sorted({**defaults, **self.record.config}.items())}


def admit(name: str, rules: Rules, stand_in: Path | None = None) -> Admitted:
    """The installed or ad hoc skill called `name`, or the reason why it may not be used."""
    holdings = read_holdings(rules, stand_in)
    holding = holdings.get(name)
    if rules.desired.policy.revokes(name, holding.record.digest if holding else ""):
        raise _blocked(name, REVOKED)
    if holding is None:
        remedy = did_you_mean(name, holdings, "Find a skill with `reconcile discover`, then `reconcile vet` it.")
        raise InputError("not_found", f"'{name}' is neither a managed skill of this host nor vetted", remedy)
    if reason := holding.barred(rules.required()):
        raise _blocked(name, reason)
    tree = vaulted_tree(holding, rules)
    candidate = judged(holding, tree, rules)
    record, decision = candidate.record, candidate.decision
    if decision.outcome == "blocked":
        raise _blocked(name, decision.reason)
    runs_here = candidate.runs_on(sys.platform)
    admitted = Admitted(record, tree, holding.target, installed=holding.ad_hoc is None, runs_here=runs_here)
    if decision.outcome == "admitted":
        return admitted
    if holding.ad_hoc:
        message = f"'{name}' now needs a person's confirmation: {decision.reason}"
        raise RefusedError("awaiting_approval", message, f"Run `reconcile vet --name {quote(name)}`.")
    # As in an apply: a held skill keeps its installed version, in a sandbox if its tier now has one.
    return admitted._replace(warning=f"'{name}' awaits approval: {decision.reason}")


def vaulted_tree(holding: ManagedSkill, rules: Rules) -> Tree:
    tree = Vault(rules.home.store).read(holding.record.digest)
    if tree is None:
        raise damaged(holding.record, installed=holding.ad_hoc is None)
    return tree


def judged(holding: ManagedSkill, tree: Tree, rules: Rules) -> Candidate:
    """A person's confirmation of an ad hoc digest stands where Git has an approval."""
    record = holding.record
    if holding.ad_hoc and holding.ad_hoc.confirmed:
        record = record._replace(approval=Approval(record.digest, "confirmed"))
    content = Content(record.name, tree, record.pin, earlier_approval=record.approval)
    return recorded(record, examine_one(content, rules.desired), rules.desired, holding.target)


def damaged(record: Installed, *, installed: bool) -> DegradedError:
    message = f"the vault's copy of '{record.name}' is gone, or no longer has the digest {short(record.digest)}"
    command = "reconcile --apply" if installed else f"reconcile vet --name {quote(record.name)}"
    return DegradedError("damaged", message, f"Fetch it again with `{command}`.")


def _blocked(name: str, reason: str) -> RefusedError:
    return RefusedError("blocked", f"'{name}' is blocked: {reason}", "Use another skill.")


def _text(value: Any) -> str:
    if isinstance(value, bool | list | dict):
        try:
            return json.dumps(value, default=str)
        except (TypeError, ValueError):  # YAML allows keys and cycles that JSON does not
            return repr(value)
    return str(value)
