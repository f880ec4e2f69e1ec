"""What a skill will lack once it is installed is named by `add`, `update`, `check` and the plan."""

import pytest

from tests.support.world import cli, git, read_files, skill_md, write_files

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'7' * 64}\nsize 48211\n"
MIT = "Permission is hereby granted, free of charge, to any person obtaining a copy\nof this software and so on.\n"


@pytest.mark.parametrize(
    ("body", "files", "gap"),
    [
        ("Hi.\n", {"assets/base.pptx": POINTER}, "Git LFS pointers for assets/base.pptx"),
        ("Read [this](../../tools/list.md#top).\n", {}, "refers to ../../tools/list.md, above its directory"),
        ("Run `python ../shared/build.py`.\n", {}, "refers to ../shared/build.py"),
        ("Run `python {baseDir}/../../shared/u.py`.\n", {}, "refers to ../../shared/u.py"),
        ('Run `bash "$SKILL_DIR/../x"`.\n', {}, "refers to ../x,"),
        ("Read the files in `../../shared/`.\n", {}, "refers to ../../shared,"),
        ("Hi.\n", {"bin/a.sh": '. "$(dirname "$0")/../../lib.sh"\n'}, "refers to ../lib.sh"),
        ("Hi.\n", {"bin/a.js": 'require("../b.js"); require("../../u.js")\n'}, "refers to ../u.js,"),
        ("Hi.\n", {"references/a.md": "See [b](../../b.md).\n"}, "refers to ../../b.md"),
        ("Run ${CLAUDE_PLUGIN_ROOT}/bin/x.\n", {}, "${CLAUDE_PLUGIN_ROOT}, in SKILL.md, is set only"),
        ("Hi.\n", {"tests/one/SKILL.md": skill_md("sample")}, "Hermes also loads tests/one/SKILL.md as a skill"),
    ],
)
def test_it_is_named_when_it_arrives_and_then_no_more(world, upstream, body, files, gap):
    upstream.publish("beta", body, files)
    assert gap in cli("add", "trusted/beta").out
    cli("remove", "beta")
    cli("add", "trusted/alpha")
    upstream.publish("alpha", body, files)
    for command in ("update", "check", "--plan", "--apply"):
        assert gap in cli(command).out, command
    for command in ("update", "--apply"):
        assert cli(command, "--json").json["warnings"] == []


def test_a_link_that_stays_inside_and_a_sample_that_hermes_skips_are_no_gaps(world, upstream):
    files = {"references/a.md": "See [b](../SKILL.md).\n", "templates/x/SKILL.md": skill_md("sample")}
    upstream.publish("alpha", "See https://example.com/a/../b.html and so on.../x.y\n", files)
    assert cli("add", "trusted/alpha", "--json").json["warnings"] == []


def test_a_file_of_a_skill_that_is_installed_beside_it_is_no_gap(world, upstream):
    upstream.publish("beta", "First read [alpha](../alpha/SKILL.md).\n")
    assert cli("add", "trusted/*", "--json").json["warnings"] == world.plan().json["warnings"] == []
    world.declare("skills", "alpha", category="apart")
    assert "beta: it refers to ../alpha/SKILL.md" in world.plan().json["warnings"][0]


def test_what_looks_like_a_skill_and_is_passed_over(world, upstream):
    upstream.commit({"skills/rollout/skill.md": skill_md("rollout")})
    git(upstream.folder, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},skills/theirs")
    git(upstream.folder, "commit", "--quiet", "--message", "Add a submodule")
    assert "skills/rollout/skill.md is not spelled SKILL.md" in cli("add", "trusted/rollout", code=2).text
    miscased, submodule = cli("add", "trusted/*", "--json").json["warnings"]
    assert "skills/rollout/skill.md" in miscased
    assert submodule.endswith("an index of their own: skills/theirs")


def test_variables_that_the_host_lacks(world, upstream, monkeypatch):
    needed = ["IN_FILE", {"name": "IN_PROCESS"}, {"name": "MAYBE", "optional": True}, "EMPTY"]
    upstream.publish("alpha", required_environment_variables=needed, prerequisites={"env_vars": ["NOWHERE"]})
    assert "hosts must set IN_FILE, IN_PROCESS, EMPTY, NOWHERE" in cli("add", "trusted/alpha").out
    monkeypatch.setenv("IN_PROCESS", "a secret")
    write_files(world.home, {".env": "\ufeffexport IN_FILE='a secret'\r\nEMPTY=\r\n"})
    (warning,) = world.plan().json["warnings"]
    assert warning == "alpha: it requires EMPTY, NOWHERE, which this host does not set for Hermes"


@pytest.mark.parametrize(
    ("files", "fields", "licence"),
    [
        ({}, {}, None),
        ({"LICENSE": MIT}, {}, "MIT"),
        ({"LICENSE": MIT}, {"license": "Proprietary"}, "Proprietary"),
        ({"LICENSE": MIT, "skills/alpha/LICENSE.txt": "Ours alone.\n"}, {}, "see LICENSE.txt"),
        ({"skills/alpha/LICENSE.txt": MIT}, {"license": "See LICENSE.txt"}, "MIT"),
        ({"skills/COPYING": "Ours alone.\n"}, {}, "see the repository's skills/COPYING"),
    ],
)
def test_its_licence(world, upstream, files, fields, licence):
    upstream.commit({**files, "skills/alpha/SKILL.md": skill_md("alpha", **fields)})
    assert (f"licence: {licence}" if licence else "no licence") in cli("add", "trusted/alpha").out
    assert world.plan().json["changes"][0].get("licence") == licence


def test_the_sandbox_says_what_it_does_and_keeps_templates_readable(world):
    files = {"templates/canvas.js": "draw()\n", "assets/App.tsx": "<App/>\n", "scripts/run.py": "print(1)\n"}
    world.upstream("known").publish("sketch", files=files)
    added = cli("add", "known/sketch", code=1).out
    cli("approve", "sketch", "--reason", "read it")
    for text in (added, cli("--apply").out):
        assert "the sandbox replaces scripts/run.py, templates/canvas.js with stand-ins" in text
        assert "the sandbox withholds assets/App.tsx" in text
    live = read_files(world.skills / "sketch")
    assert (live["templates/canvas.js.txt"], live["assets/App.tsx.txt"]) == (b"draw()\n", b"<App/>\n")
    assert b"add .txt to this file's name" in live["templates/canvas.js"]
    assert not [path for path, data in live.items() if b"print(1)" in data]
