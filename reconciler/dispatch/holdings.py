"""The managed skills that a host holds for dispatch: installed ones, and ad hoc ones in the vault."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.rules import Rules
from reconciler.host.ad_hoc import AdHocSkill, read_ad_hoc
from reconciler.host.recovery import current_inventory
from reconciler.host.targets import recorded_targets
from reconciler.model.address import HOME, SKILL
from reconciler.model.inventory import Installed
from reconciler.model.names import folder_name
from reconciler.plan.target import Target
from reconciler.storage.files import real
from reconciler.targets.registry import home_target

AD_HOC_FORBIDDEN = "policy.ad_hoc_skills is false"


class ManagedSkill(NamedTuple):
    record: Installed  # for an ad hoc skill, only the name, the digest and the pin say anything
    index_name: str | None  # None for a local skill, and for an index that is no longer allowlisted
    target: Target
    ad_hoc: AdHocSkill | None = None

    @property
    def url(self) -> str | None:
        return self.record.pin.url if self.record.pin else None

    def barred(self, rules: Rules) -> str:
        """What rules it out whatever its content, if anything does."""
        if self.ad_hoc and not rules.desired.policy.ad_hoc_skills:
            return f"it is ad hoc, and {AD_HOC_FORBIDDEN}"
        if self.ad_hoc and self.record.name in rules.desired.skills:
            return "it is ad hoc, and the desired state now declares that name"
        if self.url and self.index_name is None:
            return f"{self.url} is no longer an allowlisted index"
        return ""


def read_holdings(rules: Rules, stand_in: Path | None = None) -> Mapping[str, ManagedSkill]:
    """An installed skill hides an ad hoc one of its name.

    Targets may hold different versions of a skill. The one around `stand_in` counts, else the home's.
    """
    store = rules.home.store
    holdings = {name: ad_hoc_holding(skill, rules) for name, skill in read_ad_hoc(store).items()}
    inventory = current_inventory(store)
    targets = recorded_targets(store, inventory).values()
    for target in sorted(targets, key=lambda target: (_holds(target, stand_in), target.name == HOME)):
        for name, record in inventory.trees_on(target.name, SKILL).items():
            declared = rules.desired.skills.get(name)
            index = record.pin and rules.index_at(record.pin.url, declared.index_name if declared else None)
            holdings[name] = ManagedSkill(record, index.name if index else None, target)
    return holdings


def ad_hoc_holding(skill: AdHocSkill, rules: Rules) -> ManagedSkill:
    index = rules.index_at(skill.pin.url, skill.index_name)
    folder = folder_name(skill.name)
    record = Installed(skill.name, folder, skill.pin.digest, files={}, projection="", pin=skill.pin, tier="")
    return ManagedSkill(record, index.name if index else None, home_target(rules.home.root), skill)


def _holds(target: Target, file: Path | None) -> bool:
    return file is not None and real(file).is_relative_to(real(target.skills))
