"""`vet`: fetch, audit, gate and vault a skill that Git does not declare."""

import posixpath
from collections.abc import Mapping, Sequence
from pathlib import Path
from shlex import quote
from typing import Literal, NamedTuple

from reconciler.app.dispatch_rules import load_rules
from reconciler.app.pinning import Fetched, Pinner, judge
from reconciler.app.vet_targets import VetSubject, for_name, for_task
from reconciler.dispatch.admission import judged, vaulted_tree
from reconciler.dispatch.holdings import AD_HOC_FORBIDDEN, ManagedSkill, ad_hoc_holding, read_holdings
from reconciler.dispatch.injecting.grants import Grants, declared_grants
from reconciler.dispatch.rules import Rules
from reconciler.dispatch.running.launch import run_command, scripts_of
from reconciler.hermes.home import Home
from reconciler.host import ad_hoc
from reconciler.host.ad_hoc import AdHocSkill
from reconciler.host.applied import read_applied
from reconciler.host.inventory import store_lock
from reconciler.host.ledger import LedgerEntry, append_to_ledger
from reconciler.host.vault import Deposit, Vault
from reconciler.model.errors import DegradedError, InputError, ReconcilerError, RefusedError
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.names import is_skill_name
from reconciler.model.spec import UNTRUSTED, Resource, SandboxGrant, SandboxLimits, Tier
from reconciler.model.tree import Tree, short
from reconciler.model.tree_rules import ExcludableError
from reconciler.plan.gate import REVOKED, Decision

Status = Literal["approved", "blocked", "awaiting_confirmation", "reused", "dry-run", "error"]


class VetRequest(NamedTuple):
    task: str | None = None  # beside `names`, it is only recorded
    names: Sequence[str] = ()  # each NAME or INDEX/NAME
    every: bool = False
    confirm: bool = False
    digest: str | None = None  # the only one that `confirm` may admit
    path: str | None = None
    state: str | Path | None = None
    home: Path | str | None = None
    ref: str | None = None
    repo: Path | None = None  # a project, whose languages and tools help to choose for `task`


class Vetted(NamedTuple):
    target: VetSubject
    status: Status
    tier: Tier
    sandboxed: bool
    digest: str | None = None
    decision: Decision | None = None
    vault_path: Path | None = None
    run_command: str | None = None
    add_command: str | None = None
    warning: str = ""
    error: ReconcilerError | None = None  # beside `reused`, why upstream could not be checked
    tools: Grants | None = None  # None when it cannot be admitted
    sandbox: SandboxGrant | None = None

    @property
    def held(self) -> bool:
        waiting = self.decision is not None and self.decision.outcome != "admitted"
        return self.status == "blocked" or (waiting and self.status != "reused")


class Vetting(NamedTuple):
    task: str | None
    results: Sequence[Vetted]
    warnings: Sequence[str]
    engine_ready: bool  # asked only when a result is sandboxed
    limits: SandboxLimits = SandboxLimits()


class _Judgment(NamedTuple):
    result: Vetted
    skill: AdHocSkill | None = None  # to record
    tree: Tree | None = None


def preview_vet(request: VetRequest) -> Vetting:
    """What `vet` would decide. Writes only to the cache."""
    rules, judgments, warnings = _judge_all(request)
    results = [
        result._replace(status="dry-run") if skill and result.status != "blocked" else result
        for result, skill, _ in judgments
    ]
    return _vetting(request, rules, results, warnings)


def vet(request: VetRequest) -> Vetting:
    rules, judgments, warnings = _judge_all(request)
    results = []
    for judgment in judgments:
        results.append(_record(judgment, rules.home))
        warning = _enter_in_ledger(results[-1], request, rules.home)
        if warning and warning not in warnings:
            warnings.append(warning)
    return _vetting(request, rules, results, warnings)


def _judge_all(request: VetRequest) -> tuple[Rules, list[_Judgment], list[str]]:
    if request.task is None and not request.names:
        raise InputError("usage", "give --task or --name", "See `reconcile vet --help`.")
    if request.path and not request.names:
        raise InputError("usage", "--path goes with --name", "Name the skill, as in --name INDEX/NAME.")
    if request.digest and not request.confirm:
        raise InputError("usage", "--digest goes with --confirm", "Add --confirm, or leave --digest out.")
    home = Home.locate(request.home)
    rules = load_rules(request.state, request.ref, home, offline=False).required()
    holdings, awaiting = read_holdings(rules), ad_hoc.read_awaiting(home.store)
    pins = [holding.record.pin for holding in holdings.values() if holding.record.pin]
    with rules.sources(offline=False, pins=pins) as sources:
        pinner = Pinner(rules.desired, sources)
        targets, warnings = list[VetSubject](), list[str]()
        if request.task and not request.names:
            targets, warnings = for_task(request.task, rules, every=request.every, repo=request.repo)
        path = request.path and posixpath.normpath(request.path)
        for name in dict.fromkeys(request.names):
            targets.append(for_name(name, rules, holdings, awaiting, pinner)._replace(path=path))
        pinner.fetch_ahead(_skill(target, None) for target in targets if _is_to_fetch(target, rules, holdings))
        vetter = _Vetter(rules, pinner, holdings, awaiting if request.confirm else {}, request.digest)
        return rules, [vetter.examine(target) for target in targets], warnings


class _Vetter:
    def __init__(
        self,
        rules: Rules,
        pinner: Pinner,
        holdings: Mapping[str, ManagedSkill],
        confirmable: Mapping[str, AdHocSkill],
        only_digest: str | None,
    ) -> None:
        self._rules, self._pinner, self._holdings = rules, pinner, holdings
        self._only_digest = only_digest
        self._confirmable = {n: s for n, s in confirmable.items() if only_digest in (None, s.pin.digest)}

    def examine(self, target: VetSubject) -> _Judgment:
        desired, holding = self._rules.desired, self._holdings.get(target.name)
        try:
            if desired.policy.revokes(target.name):
                raise RefusedError("blocked", REVOKED, "Use another skill.")
            if holding and not holding.ad_hoc and target.index_name == holding.index_name:
                return _Judgment(self._reuse(target, holding))
            if target.name in desired.skills or (holding and not holding.ad_hoc):
                message = f"the desired state declares '{target.name}', and nothing ad hoc takes its place"
                raise RefusedError("conflict", message, "Install it with `reconcile --apply`, or change it in Git.")
            if not desired.policy.ad_hoc_skills:
                remedy = f"Declare it: reconcile add {quote(f'{target.index_name}/{target.name}')}"
                raise RefusedError("blocked", AD_HOC_FORBIDDEN, remedy)
            return self._ad_hoc(target, holding if holding and holding.index_name == target.index_name else None)
        except ReconcilerError as error:
            index = desired.indexes.get(target.index_name or "")
            tier = UNTRUSTED if index and not index.url else desired.tier_of(index.url if index else None)
            status: Status = "blocked" if isinstance(error, RefusedError) else "error"
            return _Judgment(Vetted(target, status, tier, tier.sandbox, error=_for_vet(error, target)))

    def _ad_hoc(self, target: VetSubject, holding: ManagedSkill | None) -> _Judgment:
        old = holding.ad_hoc if holding else None
        try:
            fetched, confirmed = self._fetch(target, old)
        except DegradedError as error:
            if holding is None or Vault(self._rules.home.store).read(holding.record.digest) is None:
                raise
            kept = self._reuse(target, holding)
            return _Judgment(kept._replace(error=kept.error or error))
        unchanged = old is not None and old.pin.digest == fetched.pin.digest
        (candidate,) = judge([fetched], self._rules.desired)
        assert candidate.record.pin
        skill = AdHocSkill(
            target.name,
            target.index_name or "",
            candidate.record.pin,
            confirmed or bool(old and unchanged and old.confirmed),
            by_path=fetched.skill.path is not None,
        )
        result = self._result(target, ad_hoc_holding(skill, self._rules), fetched.tree)
        if result.status == "approved" and skill == old and Vault(self._rules.home.store).read(skill.pin.digest):
            return _Judgment(self._as_reused(result))
        if result.status == "approved" and self._only_digest not in (None, result.digest):
            message = f"its content is {short(fetched.pin.digest)}, and not the digest that was confirmed"
            raise RefusedError("blocked", message, "Vet it again without --digest.")
        if old and not unchanged and result.status != "approved":
            result = result._replace(warning=f"{result.warning}; the vault keeps {short(old.pin.digest)}")
        return _Judgment(result, skill, fetched.tree)

    def _fetch(self, target: VetSubject, old: AdHocSkill | None) -> tuple[Fetched, bool]:
        """The content that was shown, when that is being confirmed; else the newest."""
        index = self._rules.allowlisted(target.index_name or "")
        if not is_skill_name(target.name):
            raise InputError("bad_name", f"'{target.name}' cannot be a skill's name", "Use another skill.")
        shown = self._confirmable.get(target.name)
        if (
            shown
            and (shown.index_name, shown.pin.url) == (index.name, index.url)
            and target.path in (None, shown.pin.path)
        ):
            try:
                fetched = self._pinner.pinned(_skill(target, shown), shown.pin)
            except RefusedError:
                pass  # upstream's history was rewritten, so what it holds now must be shown first
            else:
                return fetched, fetched.pin.digest == shown.pin.digest
        fetched = self._pinner.newest(_skill(target, old), old.pin if old else None)
        if not (frontmatter := frontmatter_of(fetched.tree)).loadable:
            message = f"the SKILL.md of '{target.name}' cannot be read: {frontmatter.problem}"
            raise InputError("unreadable", message, "Use another skill.")
        return fetched, False

    def _reuse(self, target: VetSubject, holding: ManagedSkill) -> Vetted:
        if reason := holding.barred(self._rules):
            raise RefusedError("blocked", reason, "Use another skill.")
        result = self._result(target, holding, vaulted_tree(holding, self._rules))
        usable = result.status == "approved" or (result.status != "blocked" and not holding.ad_hoc)
        return self._as_reused(result) if usable else result

    def _as_reused(self, result: Vetted) -> Vetted:
        return result._replace(status="reused", vault_path=Vault(self._rules.home.store).path(result.digest or ""))

    def _result(self, target: VetSubject, holding: ManagedSkill, tree: Tree) -> Vetted:
        record, decision, *_ = judged(holding, tree, self._rules)
        result = Vetted(target, "blocked", decision.tier, record.sandbox is not None, tree.digest, decision)
        if decision.outcome == "blocked":
            return result._replace(warning=decision.reason, error=RefusedError("blocked", decision.reason))
        scripts = scripts_of(tree)
        return result._replace(
            status="approved" if decision.outcome == "admitted" else "awaiting_confirmation",
            warning=decision.reason,
            run_command=run_command(target.name, scripts[0], self._rules.home.root) if scripts else None,
            add_command=holding.ad_hoc.add_command if holding.ad_hoc else None,
            tools=declared_grants(tree, sandboxed=result.sandboxed),
            sandbox=record.sandbox,
        )


def _is_to_fetch(target: VetSubject, rules: Rules, holdings: Mapping[str, ManagedSkill]) -> bool:
    desired, name = rules.desired, target.name
    is_barred = desired.policy.revokes(name) or name in desired.skills or not desired.policy.ad_hoc_skills
    return target.index_name in desired.indexes and name not in holdings and not is_barred


def _for_vet(error: ReconcilerError, target: VetSubject) -> ReconcilerError:
    """Only a declared skill can leave files out."""
    if not isinstance(error, ExcludableError):
        return error
    fault = error.faults[0]
    declare = f"`vet` takes a skill whole, so declare it: reconcile add {quote(f'{target.index_name}/{target.name}')}."
    return type(error).of([fault._replace(remedy=f"{declare} {fault.remedy}")])


def _skill(target: VetSubject, earlier: AdHocSkill | None) -> Resource:
    path = target.path or (earlier.pin.path if earlier and earlier.by_path else None)
    return Resource(target.name, target.index_name, path=path)


def _record(judgment: _Judgment, home: Home) -> Vetted:
    result, skill, tree = judgment
    if skill is None or tree is None:
        return result
    if result.status == "blocked" and skill.name not in ad_hoc.read_awaiting(home.store) | ad_hoc.read_ad_hoc(
        home.store
    ):
        return result
    with store_lock(home.store):
        # An apply may have brought a revocation while the skill was being fetched.
        if (applied := read_applied(home.store)) and applied.desired.policy.revokes(skill.name, tree.digest):
            result = result._replace(status="blocked", error=RefusedError("blocked", REVOKED))
        vault, held, awaiting = Vault(home.store), ad_hoc.read_ad_hoc(home.store), ad_hoc.read_awaiting(home.store)
        if result.status == "approved":
            vault.store([Deposit(skill.name, tree, skill.pin.origin)])
            ad_hoc.write_ad_hoc(home.store, {**held, skill.name: skill})
            result = result._replace(vault_path=vault.path(tree.digest))
        elif (old := held.get(skill.name)) and old.pin.digest == tree.digest and skill.pin.llm_verdict:
            # The model's verdict on content that is already here must reach `inject` and `run`.
            reviewed = old._replace(pin=old.pin._replace(llm_verdict=skill.pin.llm_verdict))
            ad_hoc.write_ad_hoc(home.store, {**held, skill.name: reviewed})
        if result.status == "awaiting_confirmation":
            ad_hoc.write_awaiting(home.store, {**awaiting, skill.name: skill})
        elif awaiting.pop(skill.name, None):
            ad_hoc.write_awaiting(home.store, awaiting)
    return result


def _enter_in_ledger(result: Vetted, request: VetRequest, home: Home) -> str:
    if result.status == "error":
        return ""  # nothing was judged, and exit 2 promises that nothing changed
    detail = f"from {result.target.index_name or 'local'}"
    if result.status == "approved" and request.confirm:
        detail += ", with --confirm"
    elif result.status == "blocked" and result.error:
        detail += f", {result.error}"
    entry = LedgerEntry(
        action="vet",
        name=result.target.name,
        digest=result.digest,
        task=request.task,
        outcome=result.status,
        detail=detail,
    )
    return append_to_ledger(home.store, entry)


def _vetting(request: VetRequest, rules: Rules, results: Sequence[Vetted], warnings: Sequence[str]) -> Vetting:
    vetting = Vetting(request.task, results, warnings, engine_ready=False, limits=rules.desired.policy.sandbox)
    if not any(result.sandboxed for result in results):
        return vetting
    from reconciler.containers.engine import engine_answers

    return vetting._replace(engine_ready=engine_answers())
