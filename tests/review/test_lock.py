"""A lock is believed only as far as upstream and the audit bear it out."""

import shlex

import pytest

from tests.support.llm import ScriptedModel
from tests.support.world import FAIL_TEXT, WARN_TEXT, Upstream, cli, git, snapshot, write_files


def clear_holds(pr):
    for held in pr.check(code=1).json["held"]:
        cli(*shlex.split(held["command"])[1:])
    assert pr.check().json["passed"]


@pytest.mark.parametrize(
    "edit",
    [{"verdict": "WARN"}, {"digest": "sha256:" + "0" * 64}, {"url": "https://x.example/a"}, {"path": "gone"}],
    ids=lambda edit: next(iter(edit)),
)
def test_an_edited_pin_is_held_and_the_printed_command_mends_it(pr, edit):
    pr.edit_pin(**edit)
    before = snapshot(pr.world.root)
    result = pr.check(code=1)
    assert (result.held, result.json["errors"]) == ({"deploy": "blocked"}, [])
    assert snapshot(pr.world.root) == before
    clear_holds(pr)


def test_a_commit_that_its_ref_has_lost_is_refused_though_it_is_cached(pr):
    pr.upstream.publish("deploy", "Other text.\n")
    cli("update")
    git(pr.upstream.folder, "branch", "fork")
    git(pr.upstream.folder, "reset", "--hard", "HEAD~1")
    assert pr.check(code=1).held == {"deploy": "bad_revision"}
    clear_holds(pr)


def test_a_pin_of_another_skill_is_refused(pr, world):
    pr.upstream.publish("other")
    cli("add", "trusted/other")
    pr.edit_pin(**world.lock["other"])
    assert "is called 'other'" in pr.check("text", code=1).out


def test_another_rule_set_hides_no_verdict(pr):
    pr.upstream.publish("deploy", WARN_TEXT)
    cli("update", code=1)
    pr.edit_pin(verdict="PASS", ruleset="other")
    report = pr.check(code=1).json
    assert [held["code"] for held in report["held"]] == ["awaiting_approval"]
    assert report["skills"][0]["verdict"] == "WARN"
    assert "under other rules" in report["warnings"][0]


@pytest.mark.parametrize("verdict", [None, "PASS"])
def test_the_models_verdict_cannot_be_improved_by_hand(pr, verdict):
    pr.edit_pin(llm_verdict="WARN")
    pr.merge()
    pr.edit_pin(llm_verdict=verdict)
    assert [held["code"] for held in pr.check(code=1).json["held"]] == ["blocked", "awaiting_approval"]


def test_the_model_is_asked_again_about_new_content(pr, world, monkeypatch):
    world.policy(llm_review=True)
    pr.edit_pin(llm_verdict="PASS")
    assert pr.check(code=3).json["errors"][0]["code"] == "llm"
    with ScriptedModel({"verdict": "FAIL"}) as model:
        model.configure(monkeypatch)
        assert pr.check(code=1).held == {"deploy": "blocked"}
        pr.merge()
        pr.check()
    assert len(model.requests) == 1


def test_a_moved_index_is_a_stale_lock(pr, world):
    world.declare("indexes", "trusted", url=Upstream(world.root / "moved", "https://git.example/moved").url)
    assert [error["code"] for error in pr.check(code=2).json["errors"]] == ["stale_lock"]


def test_an_outage_is_not_a_pass(pr, world):
    world.declare("skills", "deploy", category="team")
    with pr.upstream.down():
        assert "not everything could be checked" in pr.check("markdown", code=3).out


@pytest.mark.parametrize("output", ["text", "markdown", "sarif", "github", "json"])
def test_one_run_reports_everything(pr, world, output):
    world.declare("skills", "deploy", category="team")
    world.declare("skills", "unpinned", index="trusted")
    world.local("thief", FAIL_TEXT)
    world.declare("approvals", "gone", digest="sha256:" + "0" * 64, reason="read")
    with pr.upstream.down():
        report = pr.check(output, code=2).out
    for said in ("stale for 'unpinned'", "reconcile remove thief", "cannot fetch", "'gone' is stale"):
        assert said in report
    world.policy(unknown=1)
    assert "unknown" in pr.check(output, code=2).out


def test_a_waiver_command_clears_a_fail_where_the_policy_allows(pr, world):
    world.local("lesson", FAIL_TEXT)
    world.policy(allow_waivers=True)
    clear_holds(pr)


def test_a_link_that_hosts_would_refuse_is_named(pr, world):
    (world.state / "tiers.yaml").rename(world.root / "tiers.yaml")
    (world.state / "tiers.yaml").symlink_to("../tiers.yaml")
    assert "tiers.yaml: it is a link" in pr.check("text").out


def test_a_fork_is_not_let_in_by_naming_its_pull_request_ref(pr, world):
    git(pr.upstream.folder, "update-ref", "refs/pull/1/head", pr.upstream.publish("deploy", "A fork's.\n"))
    git(pr.upstream.folder, "reset", "--hard", "HEAD~1")
    world.declare("skills", "deploy", index="trusted", ref="refs/pull/1/head")
    pr.edit_pin(ref="refs/pull/1/head")
    assert "must be a branch, a tag or a commit" in pr.check("text", code=2).text
    assert "must be a branch, a tag or a commit" in world.cli("--apply", code=2).text


@pytest.mark.parametrize("rule", ["*.md working-tree-encoding=CP1252", "*.yaml filter=x", "*.md ident"])
def test_attributes_cannot_show_the_audit_other_text_than_hosts_get(pr, world, rule):
    world.local("notes")
    (world.state / "README.txt").write_text("Not read by any host.\n")
    (world.state / ".gitattributes").write_text("*.txt ident\n")
    pr.commit()
    pr.check()
    (world.state / ".gitattributes").write_text(f"{rule}\n")
    assert {error["code"] for error in pr.check(code=2).json["errors"]} == {"rewritten"}


def test_nor_can_they_through_a_link(pr, world):
    world.local("notes")
    write_files(world.state, {"shared.txt": "Shared.\n", ".gitattributes": "*.txt ident\n"})
    (world.state / "skills/notes/shared.md").symlink_to("../../shared.txt")
    pr.commit()
    assert {error["code"] for error in pr.check(code=2).json["errors"]} == {"rewritten"}


def test_a_submodule_in_a_local_skill_is_named(pr, world):
    world.local("notes")
    folder = world.state / world.section("skills")["notes"]["local"] / "vendor"
    folder.mkdir()
    git(folder.parent, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{folder.relative_to(world.root)}")
    assert "vendor: it is a submodule" in pr.check("text").out


def test_a_state_that_is_a_link_is_named(pr, world):
    world.state.rename(world.root / "unowned")
    world.state.symlink_to("unowned")
    assert "desired-state: it is a link" in pr.check("text").out
