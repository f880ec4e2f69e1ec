"""Which changes grant more, and which skills meet on a host."""

import pytest

from reconciler.model.groups import shared_host
from reconciler.model.spec import Desired
from reconciler.review.trust import trust_changes
from tests.support.world import cli, git, skill_md

AUTO = {"sources": ["a.example"], "approval": "auto"}
APPROVAL = {"digest": "sha256:1", "reason": "read"}


@pytest.mark.parametrize(
    ("section", "narrow", "wide", "what"),
    [
        ("indexes", {}, {"a": {"url": "https://a.example/s"}}, "new index"),
        ("tiers", {}, {"t": AUTO}, "source promoted"),
        ("tiers", {"t": AUTO, "u": {"sources": ["a.example/x"]}}, {"t": AUTO}, "source promoted"),
        ("policy", {}, {"allow_waivers": True}, "policy loosened"),
        ("policy", {"max_removals": 1}, {}, "policy loosened"),
        ("policy", {"revoked": ["a"]}, {}, "revocation lifted"),
        ("approvals", {}, {"a": APPROVAL}, "new approval"),
        ("approvals", {"a": APPROVAL}, {"a": APPROVAL | {"waive": [{"rule": "r", "file": "f"}]}}, "new waiver"),
        ("groups", {"g": ["a"]}, {"g": ["a", "b"]}, "hosts changed"),
        ("skills", {"a": {"groups": ["g"]}}, {"a": {}}, "groups changed"),
        ("skills", {"a": {"sandbox": {}}}, {"a": {"sandbox": {"network": True}}}, "sandbox grant widened"),
        ("skills", {"a": {"sandbox": {}}}, {"a": {}}, "sandbox key removed, so its tier alone decides"),
        ("workers", {"w": {}}, {"w": {"preset": "repo-edit"}}, "write_roots widened"),
        ("workers", {"w": {"firewall": True}}, {"w": {}}, "firewall widened"),
        ("workers", {}, {"w": {}}, "new worker"),
    ],
)
def test_a_change_widens_one_way_only(section, narrow, wide, what):
    narrow, wide = Desired.from_data({section: narrow}), Desired.from_data({section: wide})
    assert [change.what for change in trust_changes(narrow, wide) if change.widens] == [what]
    assert {change.widens for change in trust_changes(wide, narrow)} == {False}
    assert trust_changes(wide, wide) == []


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [("a-*", "*-gpu", True), ("a-*", "b-*", False), ("a-?", "a-12", False), ("a-[12]", "a-2", True)],
)
def test_host_patterns(one, other, overlap):
    assert bool(shared_host({"one": [one], "other": [other]}, ["one"], ["other"])) == overlap


@pytest.mark.parametrize(("pattern", "code"), [("web-*", 0), ("*-1", 2)])
def test_skills_clash_only_where_they_can_share_a_host(world, pattern, code):
    world.write("groups", {"one": ["build-*"], "two": [pattern]})
    metadata = {"hermes": {"config": [{"key": "region", "description": "Where"}]}}
    for name in ("one", "two"):
        world.local(name, files={"inner/SKILL.md": skill_md("inner")}, metadata=metadata)
        world.declare("skills", name, groups=[name], config={"region": name})
    result = cli("check", "--json", code=code)
    assert result.held == ({"two": "conflict"} if code else {})
    assert [error["code"] for error in result.json["errors"]] == (["config"] if code else [])


def test_a_new_ref_leads_the_report_though_no_content_changed(pr, world):
    git(pr.upstream.folder, "branch", "next")
    world.declare("skills", "deploy", ref="next")
    cli("lock")
    report = pr.check("text").out
    assert report.startswith("Trust changes\n  ! skills.deploy  ref changed: next\n")
    assert "~ deploy  reconfigured" in report
