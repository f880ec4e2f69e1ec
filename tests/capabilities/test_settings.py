import pytest

from reconciler.storage.cache import cache_root
from tests.support.capabilities import config_of, declare_plugin, declare_server, plugin_files, resources
from tests.support.world import cli, read_files, write_files


def test_values_mean_what_they_would_in_config_yaml_and_the_rest_stays(world):
    world.write("skills", {})
    values = "hooks_auto_accept: no\n      approvals: {mode: off, timeout: 30}\n      model.temperature: 0.70"
    write_files(world.state, {"settings.yaml": f"settings:\n  ours:\n    values:\n      {values}\n"})
    write_files(world.home, {"config.yaml": "# Mine.\napprovals:\n  cron_mode: deny  # careful\n"})
    world.apply()
    assert config_of(world.home) == {
        "hooks_auto_accept": False,
        "approvals": {"cron_mode": "deny", "mode": False, "timeout": 30},
        "model": {"temperature": 0.7},
    }
    cli("remove", "setting/ours")
    world.apply()
    assert (world.home / "config.yaml").read_text() == "# Mine.\napprovals:\n  cron_mode: deny  # careful\n"


def test_a_list_that_hermes_reorders_is_no_drift_and_one_more_item_is(world):
    world.declare("settings", "ours", values={"command_allowlist": ["ls", "git status"]})
    world.apply()
    write_files(world.home, {"config.yaml": "command_allowlist: [ls, git status]"})
    assert world.plan().json["changes"] == []
    write_files(world.home, {"config.yaml": "command_allowlist: [ls, git status, recursive delete]"})
    assert world.apply().actions("setting") == {"command_allowlist": "repair"}


def test_an_entry_is_adopted_whole_and_a_plain_value_above_a_key_is_a_conflict(world):
    write_files(world.home, {"config.yaml": "approvals: {mode: smart}\nmodel: example\n"})
    world.declare("settings", "ours", values={"approvals.mode": "manual", "model.default": "other"})
    assert world.apply(code=1).held == {"approvals.mode": "conflict", "model.default": "conflict"}
    assert world.apply("--adopt", "setting/ours", code=1).held == {"model.default": "conflict"}
    assert config_of(world.home) == {"approvals": {"mode": "manual"}, "model": "example"}


def test_our_plain_value_can_become_a_mapping_and_back(world):
    for values, expected in (({"model": "a"}, "a"), ({"model.default": "b"}, {"default": "b"}), ({"model": "c"}, "c")):
        world.write("settings", {"ours": {"values": values}})
        world.apply()
        assert config_of(world.home) == {"model": expected}


def test_the_plan_says_which_need_a_restart(world):
    world.declare("settings", "ours", values={"approvals.deny": ["rm *"], "command_allowlist": []})
    assert {c["name"]: c["restart"] for c in world.plan().json["changes"]} == {
        "approvals.deny": False,
        "command_allowlist": True,
    }
    assert "A running gateway needs a restart for: setting/command_allowlist.\n" in cli("--plan").out


def test_the_plan_says_what_the_managed_scope_overrides(world, private_home):
    managed = "approvals: {mode: smart, cron_mode: deny}\nplugins: {enabled: [x]}\nmcp_servers: {files: {command: x}}\n"
    write_files(private_home, {"managed/config.yaml": managed})
    world.declare("settings", "ours", values={"approvals.mode": "manual", "approvals.cron_mode": "deny"})
    declare_plugin(world, "tracker")
    declare_server(world, "files")
    overridden = [warning.partition(":")[0] for warning in world.plan().json["warnings"] if "managed scope" in warning]
    assert overridden == ["plugin/tracker", "mcp_server/files", "setting/approvals.mode"]


@pytest.mark.parametrize(
    ("key", "before", "after", "widens"),
    [
        ("approvals.mode", "manual", "smart", True),
        ("approvals.mode", "smart", False, True),
        ("approvals.mode", "manual", None, True),
        ("approvals.mode", None, "off", True),
        ("approvals.mode", None, "manual", False),
        ("approvals.cron_mode", "deny", "approve", True),
        ("approvals.deny", ["a", "b"], ["a"], True),
        ("approvals.deny", ["a"], ["a", "b"], False),
        ("command_allowlist", None, ["ls"], True),
        ("command_allowlist", ["ls"], [], False),
        ("platform_toolsets.cli", ["file"], ["file", "terminal"], True),
        ("platform_toolsets.cli", ["file", "terminal"], ["file"], False),
        ("platform_toolsets.cli", ["file", "no_mcp"], ["file"], True),
        ("platform_toolsets.cli", ["file", "a-server"], ["file"], True),
        ("platform_toolsets.cli", ["file"], None, True),
        ("agent.disabled_toolsets", ["terminal"], [], True),
        ("terminal.backend", "docker", "local", True),
    ],
    ids=str,
)
def test_check_lists_what_loosens(world, pr, key, before, after, widens):
    for value in (before, after):
        pr.merge()
        world.write("settings", {"ours": {"values": {} if value is None else {key: value}}})
    (change,) = pr.check().json["trust_changes"]
    assert (change["subject"], change["what"].split()[0], change["widens"]) == ("settings.ours", key, widens)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"mcp_servers.files.command": "sh"}, "mcp_servers is not for `settings`"),
        ({"mcp_servers": {"files": {"command": "sh"}}}, "mcp_servers is not for `settings`"),
        ({"skills": {}}, "skills.config is not for `settings`"),
        ({"platform_toolsets.cli": "file"}, "must be a list"),
        ({"approvals.mode": "manaul"}, "has no value 'manaul'"),
        ({"approvals.mode": None}, "has no value"),
        ({"approval.mode": "manual"}, "Hermes has no key approval.mode"),
        ({"approvals": "manual"}, "takes no plain value"),
        ({"approvals..mode": "manual"}, "is no dotted key"),
        ({"model": "a", "model.default": "b"}, "sets model too"),
        ({"model.api_key": "hunter-two"}, "has a secret written out"),
    ],
    ids=str,
)
def test_a_wrong_value_is_refused_at_its_line(world, values, words):
    world.declare("settings", "ours", values=values)
    result = world.plan(code=2)
    (error,) = result.json["errors"]
    assert (words in error["message"], error["line"] > 3, "hunter-two" in result.text) == (True, True, False)


def test_two_entries_may_agree_and_may_not_disagree(world):
    for name in ("one", "two"):
        world.declare("settings", name, values={"approvals.mode": "manual"})
    world.apply()
    world.declare("settings", "two", values={"approvals.mode": "smart"})
    for command in ("check", "--plan"):
        assert "give approvals.mode different values" in cli(command, code=2).text


@pytest.mark.parametrize("folder", ["evil", "tools/other"])
def test_a_setting_switches_on_no_directory_that_nobody_approved(world, folder):
    world.declare("settings", "ours", values={"plugins.enabled": ["evil"]})
    world.apply()
    write_files(world.home / "plugins" / folder, plugin_files("evil"))
    assert (world.apply(code=1).held, config_of(world.home)) == ({"evil": "conflict"}, {})


@pytest.mark.parametrize("values", [{"plugins.enabled": ["a", "tools/b"]}, {"plugins": {"enabled": ["a", "tools/b"]}}])
@pytest.mark.parametrize("paused", [False, True])
def test_a_plugin_that_only_a_setting_enables_can_be_revoked(world, values, paused):
    world.declare("settings", "ours", values=values)
    world.apply()
    if paused:
        world.local("alpha")
        world.apply()
        cli("rollback")
    revocation = cli("revoke", "plugin/b", "--reason", "it leaks", "--json").json
    assert (revocation["settings"], revocation["warnings"]) == (["setting/ours"], [])
    world.apply(code=int(paused))
    assert config_of(world.home) == {"plugins": {"enabled": ["a"]}}


def test_a_revoked_plugin_that_a_setting_still_lists_is_switched_off(world):
    world.declare("settings", "ours", values={"plugins.enabled": ["a"]})
    world.apply()
    world.policy(revoked=["plugin/a"])
    assert (world.apply(code=1).held, config_of(world.home)) == ({"a": "blocked"}, {})


def test_a_setting_is_neither_revoked_nor_captured_and_the_remedy_says_how(world):
    world.declare("settings", "ours", values={"approvals.mode": "manual"})
    assert "reconcile remove setting/NAME" in cli("revoke", "setting/ours", "--reason", "wrong", code=2).err
    assert "reconcile import" in cli("capture", "setting/approvals.mode", code=2).err
    world.policy(revoked=["setting/ours"])
    assert "'setting/ours' has no effect" in world.plan().json["warnings"][0]


def test_a_hook_that_a_setting_declares_is_listed_as_ours(world):
    world.declare("settings", "ours", values={"hooks.on_session_start": [{"command": "/opt/greet --loud"}]})
    world.apply()
    ((_, _, name), hook), *others = resources("hook").items()
    assert (name.startswith("on_session_start:greet:"), hook["managed"], others) == (True, True, [])


@pytest.mark.parametrize("text", ["model: {api_key: hunter-two}", "mcp_servers: {a: {args: [--token, hunter-two]}}"])
def test_a_secret_of_config_yaml_is_not_copied_to_the_cache(world, text):
    world.write("skills", {})
    write_files(world.home, {"config.yaml": text})
    world.plan()
    assert not any(b"hunter-two" in data for data in read_files(cache_root()).values())


def test_an_item_stays_when_it_passes_from_a_plugin_to_a_setting(world):
    declare_plugin(world, "tracker", category="tools")
    world.apply()
    cli("remove", "plugin/tracker")
    world.declare("settings", "ours", values={"plugins.enabled": ["tools/tracker"]})
    world.apply()
    assert config_of(world.home) == {"plugins": {"enabled": ["tools/tracker"]}}
