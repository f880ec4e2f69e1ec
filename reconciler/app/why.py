"""`why`: how a skill came to be declared, trusted or revoked. Nothing is fetched or audited."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app import authorship
from reconciler.app.asking import name_meant, not_declared, state_to_ask
from reconciler.app.authorship import Authorship
from reconciler.app.listing import ListedSkill, groups_asked, listed, targets_in
from reconciler.app.versions import with_every_resource
from reconciler.desired.state import State
from reconciler.model.errors import Fault, InputError
from reconciler.model.gated import entry_path
from reconciler.model.groups import applies_to
from reconciler.model.overrides import groups_with_own
from reconciler.model.revocations import match_key
from reconciler.model.spec import Approval, Desired
from reconciler.model.urls import source_key


class RevokingEntry(NamedTuple):
    entry: str  # of `policy.revoked`
    reason: str | None


class HostAnswer(NamedTuple):
    name: str
    groups: Sequence[str]
    targets: Sequence[str]  # none when it does not get the skill
    reason: str


class Explanation(NamedTuple):
    name: str
    declared: ListedSkill | None  # None for a name that is only revoked
    tier_source: str | None
    approval: Approval | None
    revocation: RevokingEntry | None
    workers: Sequence[str]
    commits: Mapping[str, Authorship]  # by `declaration`, `pin`, `files`, `approval` and `revocation`
    host: HostAnswer | None
    own_versions: Sequence[str] = ()  # the groups that have one

    @property
    def errors(self) -> list[Fault]:
        return list(dict.fromkeys(each.fault for each in self.commits.values() if each.fault))


def why(
    state_folder: str | Path | None, name: str, host: str | None = None, *, group: str | None = None
) -> Explanation:
    """Of the version that the host or the group gets. By default that is the shared one."""
    whole = state_to_ask(state_folder)
    every = with_every_resource(whole)
    name, groups = _declared_name(name_meant(name, every), every), groups_asked(whole, host, group)
    state = whole.for_groups(groups) if host or group else whole
    owners = groups_with_own(whole.desired, name)
    if owners and name not in state.desired.resources:
        state = whole.for_groups(owners[:1])
    desired = state.desired
    declared = listed(state, desired.resources[name]) if name in desired.resources else None
    revocation = _revocation(desired, name, declared.digest if declared else "")
    if declared is None and revocation is None:
        raise InputError.of([not_declared(name, [*every.resources, *desired.policy.revoked])])
    return Explanation(
        name=name,
        declared=declared,
        tier_source=_tier_source(declared) if declared else None,
        approval=desired.approvals.get(name),
        revocation=revocation,
        workers=[worker.id for worker in desired.workers.values() if name in worker.skills],
        commits=_commits(state, declared, revocation),
        host=None if host is None else _on_host(host, groups, declared, desired),
        own_versions=owners,
    )


def _declared_name(word: str, desired: Desired) -> str:
    """INDEX/NAME, as it was given to `add`, stands for the name."""
    index, _, name = word.partition("/")
    resource = desired.resources.get(name)
    if word not in desired.resources and resource and resource.index_name == index:
        return name
    return word


def _revocation(desired: Desired, name: str, digest: str) -> RevokingEntry | None:
    for entry in desired.policy.revoked:
        if entry == digest or match_key(entry) == match_key(name):
            return RevokingEntry(entry, desired.policy.revoked_because.get(entry))
    return None


def _tier_source(declared: ListedSkill) -> str | None:
    if declared.url is None:
        return None
    key = source_key(declared.url)
    keys = {source: source_key(source) for source in declared.tier.sources}
    matching = [source for source, start in keys.items() if key[: len(start)] == start]
    return max(matching, key=lambda source: len(keys[source]), default=None)


def _commits(state: State, declared: ListedSkill | None, revocation: RevokingEntry | None) -> dict[str, Authorship]:
    commits = {}
    if declared:
        resource = declared.skill
        commits["declaration"] = authorship.of_entry(state, *entry_path(resource.name))
        if declared.pin:
            commits["pin"] = authorship.of_pin(state, declared.pin)
        if resource.local:
            commits["files"] = authorship.of_local_files(state, resource)
        if resource.name in state.desired.approvals:
            commits["approval"] = authorship.of_entry(state, "approvals", state.desired.approval_key(resource.name))
    if revocation:
        commits["revocation"] = authorship.of_revocation(state, revocation.entry)
    return commits


def _on_host(host: str, groups: frozenset[str], declared: ListedSkill | None, desired: Desired) -> HostAnswer:
    refusal = HostAnswer(host, sorted(groups), (), "")
    if declared is None or declared.revoked:
        return refusal._replace(reason="it is revoked")
    resource = declared.skill
    if declared.group and declared.group not in groups:
        resource = resource._replace(groups=(declared.group,))
    if not applies_to(resource.groups, groups):
        return refusal._replace(reason=f"the host is in none of its groups: {_with_patterns(resource.groups, desired)}")
    targets = targets_in(groups, resource, desired)
    if not targets:
        theirs = sorted({group for target in declared.targets for group in desired.targets[target].groups})
        return refusal._replace(reason=f"its targets are only for other groups: {_with_patterns(theirs, desired)}")
    if hold := _hold(declared, desired):
        return refusal._replace(reason=hold)
    shared = [group for group in resource.groups if group in groups]
    reason = f"the host is in {_with_patterns(shared, desired)}" if shared else "it is declared for every host"
    return HostAnswer(host, sorted(groups), targets, reason)


def _with_patterns(groups: Sequence[str], desired: Desired) -> str:
    return ", ".join(f"{group} ({', '.join(desired.groups[group])})" for group in groups)


def _hold(declared: ListedSkill, desired: Desired) -> str:
    """Why no host takes the skill, as far as the lock tells."""
    if declared.stale:
        return f"the lock is stale: {declared.stale}"
    if declared.verdict == "FAIL" and not _has_waivers(declared, desired):
        return "its pin is a FAIL"
    if declared.approval in ("missing", "stale"):
        return "its pin awaits approval" if declared.pin else "it awaits approval"
    return ""


def _has_waivers(declared: ListedSkill, desired: Desired) -> bool:
    if declared.approval != "valid" or not desired.policy.allow_waivers:
        return False
    return bool(desired.approvals[declared.skill.name].waive)
