import pytest

from tests.dispatch.steps import found, inject, install, refresh, vet
from tests.support.llm import ScriptedModel
from tests.support.world import FAIL_TEXT, WARN_TEXT, cli, git, skill_md, snapshot, write_files


@pytest.fixture
def trusted(world):
    upstream = world.upstream()
    upstream.publish("tool", description="Tunes Redis.")
    world.apply()
    return upstream


@pytest.fixture
def known(world):
    upstream = world.upstream("known")
    upstream.publish("tool", "First.\n", files={"go.sh": "echo hello\n"})
    world.apply()
    return upstream


def test_a_trusted_pass_is_vaulted_and_not_installed(world, trusted):
    trusted.publish("other-tool", description="Tunes Redis and much else besides.")
    refresh()
    (result,) = cli("vet", "--json", "--task", "tune redis").json["results"]
    assert (result["name"], result["status"], result["vaulted"]) == ("tool", "approved", True)
    assert not (world.skills / "tool").exists()
    assert "reconcile add trusted/tool" in cli("status").out
    every = cli("vet", "--json", "--task", "tune redis", "--all").json["results"]
    assert [result["status"] for result in every] == ["reused", "approved"]


@pytest.mark.parametrize("options", [(), ("--confirm",), ("--dry-run",)])
def test_a_fail_is_blocked_whatever_the_flags(world, trusted, options):
    trusted.publish("tool", FAIL_TEXT)
    before = snapshot(world.home)
    for _ in range(2):
        assert vet("tool", *options, code=1)["status"] == "blocked"
    assert {path: stat for path, stat in snapshot(world.home).items() if "/reconciler/ledger." not in path} == before


def test_whoever_confirms_sees_the_grants(world, known):
    known.publish("tool", **{"allowed-tools": "Write Bash WebSearch"})
    world.policy(sandbox={"memory": "64m"})
    world.apply()
    result = vet("tool", code=1)
    assert (result["granted_tools"], result["withheld_tools"]) == (["Edit(./**)", "WebSearch"], ["Bash"])
    assert (result["sandbox"]["network"], result["sandbox"]["memory"]) == (False, "64m")
    text = cli("vet", "--name", "tool", code=1).out
    for words in ("Edit(./**), WebSearch", "not granted: Bash", "no network; 64m of memory"):
        assert text.index(words) < text.index("Once a person agrees")


def test_the_project_helps_to_choose(world, trusted):
    for language in ("Python", "Rust"):
        trusted.publish(f"lint-{language.lower()}", description=f"Lint {language} code.")
    refresh()
    for manifest, name in (("Cargo.toml", "lint-rust"), ("pyproject.toml", "lint-python")):
        write_files(world.root / name, {manifest: ""})
        (result,) = cli("vet", "--json", "--task", "lint code", "--repo", world.root / name).json["results"]
        assert result["name"] == name


def test_confirm_admits_nothing_that_was_not_shown(world, trusted):
    trusted.publish("tool", WARN_TEXT)
    before = snapshot(world.home)
    assert vet("tool", "--dry-run", code=1)["status"] == "dry-run"
    assert snapshot(world.home) == before
    assert vet("tool", "--confirm", code=1)["status"] == "awaiting_confirmation"
    assert vet("tool", "--confirm")["status"] == "approved"


def test_confirm_admits_what_was_shown_and_not_what_came_later(known):
    shown = vet("tool", code=1)
    assert (shown["sandbox_status"], shown["command_preview"]) == ("no-engine", "reconcile run tool go.sh")
    known.publish("tool", "Second.\n")
    refresh()
    assert vet("tool", "--confirm")["digest"] == shown["digest"]
    assert vet("tool", "--confirm", code=1)["status"] == "awaiting_confirmation"
    assert "First." in inject("tool")["args"][1]


def test_a_digest_binds_the_confirmation(known):
    first = vet("tool", code=1)
    known.publish("tool", "Second.\n")
    second = vet("tool", code=1)
    cli(*first["confirm_command"].split()[1:], code=1)
    cli(*second["confirm_command"].split()[1:])
    assert vet("tool")["status"] == "reused"


def test_the_policy_can_forbid_it(world, trusted):
    world.policy(ad_hoc_skills=False)
    world.apply()
    assert "ad_hoc_skills" in vet("tool", "--confirm", code=1)["error"]


def test_a_declared_name_is_not_replaced(world, trusted, known):
    install(world, "trusted/tool")
    trusted.publish("tool", "Newer.\n")
    result = vet("tool")
    assert (result["status"], result["digest"]) == ("reused", world.lock["tool"]["digest"])
    assert vet("known/tool", "--confirm", code=1)["status"] == "blocked"


def test_differing_namesakes_need_choosing(trusted, known):
    assert "known/tool, trusted/tool" in cli("vet", "--name", "tool", code=2).err
    trusted.commit({"old/tool/SKILL.md": skill_md("tool")})
    assert "--path" in vet("trusted/tool", code=2)["remedy"]
    assert vet("trusted/tool", "--path", "old/tool")["add_command"].endswith("--path old/tool")


def test_with_upstream_down_only_the_vault_serves(trusted):
    vet("tool")
    with trusted.down():
        kept, new = vet("tool"), vet("trusted/other", code=3)
    assert [(r["status"], r["degraded"]) for r in (kept, new)] == [("reused", True), ("error", True)]


@pytest.mark.parametrize(("answer", "code", "status"), [({"verdict": "FAIL"}, 1, "blocked"), (401, 3, "error")])
def test_the_models_review_applies(world, trusted, monkeypatch, answer, code, status):
    world.policy(llm_review=True)
    world.apply()
    with ScriptedModel(answer) as model:
        model.configure(monkeypatch)
        result = vet("tool", code=code)
    assert (result["status"], result["vaulted"]) == (status, False)


def test_a_later_fail_from_the_model_stops_a_vaulted_skill(world, trusted, monkeypatch):
    vet("tool")
    world.policy(llm_review=True)
    world.apply()
    with ScriptedModel({"verdict": "FAIL"}) as model:
        model.configure(monkeypatch)
        vet("tool", code=1)
    assert "review says FAIL" in cli("inject", "--name", "tool", code=1).err


def test_a_digest_also_binds_what_needs_no_confirmation(world, trusted):
    trusted.publish("tool", WARN_TEXT)
    shown = vet("tool", code=1)["digest"]
    trusted.publish("tool", "Later, and clean.\n")
    vet("tool", "--dry-run")
    assert vet("tool", "--confirm", "--digest", "sha256:" + "0" * 64, code=1)["vaulted"] is False
    assert vet("tool", "--confirm", "--digest", shown)["digest"] == shown


@pytest.mark.parametrize("options", [("--name", "tool", "--digest", "x"), ("--task", "redis", "--path", "x")])
def test_an_option_is_never_silently_ignored(trusted, options):
    assert "goes with" in cli("vet", *options, code=2).err


def test_a_skill_that_needs_files_left_out_is_sent_to_add(trusted):
    trusted.publish("tool", files={"copy/tool/SKILL.md": skill_md("tool")})
    assert "reconcile add trusted/tool" in vet("tool", code=2)["remedy"]


def test_a_state_url_takes_a_ref(world, trusted):
    git(world.state, "init", "--quiet")
    for branch, allowed in (("strict", False), ("open", True)):
        world.policy(ad_hoc_skills=allowed)
        git(world.state, "checkout", "--quiet", "-b", branch)
        git(world.state, "add", "--all")
        git(world.state, "commit", "--quiet", "--message", branch)
    state = ("--state", world.state.as_uri(), "--ref")
    assert "ad_hoc_skills" in vet("tool", *state, "strict", code=1)["error"]
    refresh(*state, "open")
    assert found("redis", *state, "open") == ["trusted/tool"]
    vet("tool", *state, "open")
    inject("tool", *state, "open")
    inject("tool", *state, "strict", code=1)
    cli("run", *state, "strict", "tool", "go.sh", code=1)
