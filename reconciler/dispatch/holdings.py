"""The managed skills that a host holds for dispatch: installed ones, and ad hoc ones in the vault."""

from collections.abc import Mapping
from typing import NamedTuple

from reconciler.dispatch.rules import Rules
from reconciler.host.ad_hoc import AdHocSkill, read_ad_hoc
from reconciler.host.inventory import read_inventory
from reconciler.model.inventory import Installed

AD_HOC_FORBIDDEN = "policy.ad_hoc_skills is false"


class Holding(NamedTuple):
    record: Installed  # for an ad hoc skill, only the name, the digest and the pin say anything
    index_name: str | None  # None for a local skill, and for an index that is no longer allowlisted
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


def read_holdings(rules: Rules) -> Mapping[str, Holding]:
    """An installed skill hides an ad hoc one of its name."""
    holdings = {name: ad_hoc_holding(skill, rules) for name, skill in read_ad_hoc(rules.home).items()}
    inventory = read_inventory(rules.home)
    if inventory.intent:
        from reconciler.host.settle import settle

        inventory = settle(rules.home, inventory)
    for name, record in inventory.skills.items():
        declared = rules.desired.skills.get(name)
        index = record.pin and rules.index_at(record.pin.url, declared.index_name if declared else None)
        holdings[name] = Holding(record, index.name if index else None)
    return holdings


def ad_hoc_holding(skill: AdHocSkill, rules: Rules) -> Holding:
    index = rules.index_at(skill.pin.url, skill.index_name)
    record = Installed(skill.name, skill.name, skill.pin.digest, {}, skill.pin, tier="")
    return Holding(record, index.name if index else None, skill)
