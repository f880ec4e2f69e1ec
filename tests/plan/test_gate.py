"""The gate's whole table."""

import pytest

from reconciler.model.findings import Audit, Finding
from reconciler.model.spec import Approval, Desired, Waiver
from reconciler.plan.gate import Subject, gate
from tests.support.world import TIERS

DIGEST, OTHER = "sha256:" + "a" * 64, "sha256:" + "b" * 64
URLS = {
    "local": None,
    "trusted": "https://git.example/trusted/skills",
    "known": "https://git.example/known/skills",
    "untrusted": "https://git.example/trusted-lookalike/skills",
}
WAIVER = {"rule": "backdoor", "file": "SKILL.md"}


def judge(verdict, tier, *, approval=None, policy=None, skill=None, **fields):
    findings = () if verdict == "PASS" else (Finding("backdoor", verdict, "SKILL.md", 3, "it listens"),)
    data = {"tiers": TIERS, "policy": policy or {}, "skills": {"alpha": skill} if skill else {}}
    if approval:
        data["approvals"] = {"alpha": {"reason": "read it", **approval}}
    return gate(Subject("alpha", DIGEST, URLS[tier], Audit(findings), **fields), Desired.from_data(data))


@pytest.mark.parametrize(
    ("verdict", "tier", "unapproved", "approved", "sandboxed"),
    [
        ("PASS", "local", "admitted", "admitted", False),
        ("PASS", "trusted", "admitted", "admitted", False),
        ("PASS", "known", "awaiting_approval", "admitted", True),
        ("PASS", "untrusted", "awaiting_approval", "admitted", True),
        ("WARN", "local", "admitted", "admitted", False),
        ("WARN", "trusted", "awaiting_approval", "admitted", False),
        ("WARN", "known", "awaiting_approval", "admitted", True),
        ("WARN", "untrusted", "awaiting_approval", "admitted", True),
        ("FAIL", "local", "blocked", "blocked", False),
        ("FAIL", "trusted", "blocked", "blocked", False),
        ("FAIL", "known", "blocked", "blocked", True),
        ("FAIL", "untrusted", "blocked", "blocked", True),
    ],
)
def test_verdict_by_tier(verdict, tier, unapproved, approved, sandboxed):
    decision = judge(verdict, tier)
    assert (decision.outcome, decision.tier.name, decision.sandboxed) == (unapproved, tier, sandboxed)
    assert judge(verdict, tier, approval={"digest": DIGEST}).outcome == approved
    assert judge(verdict, tier, approval={"digest": OTHER}).outcome == unapproved
    assert judge(verdict, tier, earlier_approval=Approval(DIGEST, "read it")).outcome == approved


@pytest.mark.parametrize("tier", URLS)
@pytest.mark.parametrize("entry", ["alpha", DIGEST])
def test_a_revocation_beats_an_approval(tier, entry):
    decision = judge("PASS", tier, approval={"digest": DIGEST}, policy={"revoked": [entry]})
    assert (decision.outcome, decision.revoked) == ("blocked", True)


@pytest.mark.parametrize(
    ("allowed", "digest", "waiver", "outcome"),
    [
        (True, DIGEST, WAIVER, "admitted"),
        (False, DIGEST, WAIVER, "blocked"),
        (True, OTHER, WAIVER, "blocked"),
        (True, DIGEST, WAIVER | {"file": "other.md"}, "blocked"),
        (True, DIGEST, WAIVER | {"rule": "exfiltration"}, "blocked"),
    ],
)
def test_a_waiver_is_for_one_finding_of_one_digest(allowed, digest, waiver, outcome):
    approval = {"digest": digest, "waive": [waiver]}
    assert judge("FAIL", "trusted", approval=approval, policy={"allow_waivers": allowed}).outcome == outcome


def test_an_earlier_approval_waives_nothing():
    earlier = Approval(DIGEST, "read it", (Waiver(**WAIVER),))
    assert judge("FAIL", "trusted", earlier_approval=earlier, policy={"allow_waivers": True}).outcome == "blocked"


@pytest.mark.parametrize(
    ("audit", "model", "verdict"), [("PASS", "WARN", "WARN"), ("WARN", "PASS", "WARN"), ("PASS", "FAIL", "FAIL")]
)
def test_the_model_can_only_worsen_a_verdict(audit, model, verdict):
    assert judge(audit, "trusted", llm_verdict=model).verdict == verdict


def test_the_sandbox_key_sandboxes_a_trusted_skill():
    assert judge("PASS", "trusted", skill={"sandbox": {}}).sandboxed
