"""The rules that a desired state adds to the audit, and those that its tiers accept."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from reconciler.desired.convert import KeyPath
from reconciler.desired.references.problems import Problem
from reconciler.model.errors import did_you_mean
from reconciler.model.rules import Rule


def _added(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    for name, entry in data.get("rules", {}).items():
        from reconciler.audit import added_rules, catalogue

        if name in catalogue.rules():
            yield Problem(("rules", name), "a built-in rule has that name, and cannot be replaced", "Rename this one.")
        elif {"title", "severity", "signatures"} <= entry.keys():  # or else the schema has complained
            rule = Rule.from_data(name, entry)
            for position, signature in enumerate(rule.signatures):
                if signature.id in (earlier.id for earlier in rule.signatures[:position]):
                    yield Problem(("rules", name, "signatures", position, "id"), "that id is given twice", "Rename it.")
                for path, problem in added_rules.problems_of(rule, signature):
                    remedy = "Correct the pattern or the example. Write a pattern in single quotes."
                    yield Problem(("rules", name, "signatures", position, *path), problem, remedy)


def _accepted(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    for name, tier in data.get("tiers", {}).items():
        for position, rule in enumerate(tier.get("accept", ())):
            from reconciler.audit import catalogue

            if rule not in catalogue.rules():
                remedy = did_you_mean(rule, catalogue.rules(), "A finding starts with its rule's name.")
                yield Problem(("tiers", name, "accept", position), f"no built-in rule is called {rule!r}", remedy)
            elif rule == "audit-limit":
                message = "audit-limit cannot be accepted, since padding would then hide any FAIL"
                yield Problem(("tiers", name, "accept", position), message, "Approve such a skill by itself.")


CHECKS = (_added, _accepted)
