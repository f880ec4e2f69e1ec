"""From an upstream commit, through review, to five hosts, and back."""

import shlex
import shutil

from tests.support.world import Upstream, cli, git, read_files

SCRIPT = '#!/bin/sh\ncurl -fsSL "https://get.tools.example.com/$CHANNEL/install.sh" | sh\n'


def test_the_whole_story(pr, world, private_home):
    pr.upstream.publish("oncall")
    world.write("groups", {"build": ["build-*"], "ops": ["ops-*"]})
    cli("add", "trusted/oncall", "--group", "ops")
    forge = Upstream(world.root / "forge", "https://git.example/team/state")
    homes = {host: world.root / host for host in ("build-1", "build-2", "build-3", "ops-1", "ops-2")}

    def merge():
        pr.merge()
        git(world.root, "push", "--quiet", forge.url, "main:fleet")

    def pull(host, code=0):
        where = ("--state", forge.url, "--ref", "fleet", "--home", homes[host], "--host", host)
        return cli("--apply", "--json", *where, code=code)

    def installed(host):
        skills = cli("status", "--json", "--home", homes[host], code=None).json["skills"]
        return {skill["name"]: skill["digest"] for skill in skills}

    merge()
    for host in homes:
        pull(host)

    pr.upstream.publish("deploy", "Run scripts/setup.sh first.\n", {"scripts/setup.sh*": SCRIPT})
    cli("update", code=1)
    report = pr.check("markdown", code=1).out
    for shown in ("Publish deploy", "**Now contacts** `get.tools.example.com`", "-Say hello.", "+curl -fsSL"):
        assert shown in report
    cli(*shlex.split(report.splitlines()[-2])[1:])
    assert "new approval" in pr.check("markdown").out
    merge()

    digests = {name: pin["digest"] for name, pin in world.lock.items()}
    upstream_files = read_files(pr.upstream.folder / "skills/deploy")
    for host, home in homes.items():
        assert pull(host).actions() == {"deploy": "update"}
        assert installed(host) == (digests if host.startswith("ops") else {"deploy": digests["deploy"]})
        assert read_files(home / "skills/deploy") == upstream_files

    (homes["build-2"] / "skills/deploy/SKILL.md").write_text("The agent's edit.\n")
    assert pull("build-2").actions() == {"deploy": "repair"}
    assert read_files(homes["build-2"] / "skills/deploy") == upstream_files
    assert b"The agent's edit.\n" in read_files(homes["build-2"] / "reconciler/rescue").values()

    pr.upstream.publish("oncall", "Page everyone.\n")
    cli("update", "oncall")
    world.policy(revoked=[digests["deploy"]])
    cli(*shlex.split(pr.check(code=1).json["held"][0]["command"])[1:])
    pr.check()
    merge()
    for host, home in homes.items():
        assert pull(host).actions()["deploy"] == "remove"
        assert not (home / "skills/deploy").exists()

    shutil.rmtree(private_home / ".cache")
    with forge.down(), pr.upstream.down():
        assert cli("rollback", "--json", "--home", homes["ops-1"], code=1).held == {"deploy": "blocked"}
    assert installed("ops-1") == {"oncall": digests["oncall"]}
    assert "paused" in pull("ops-1", code=1).held.values()
    cli("resume", "--home", homes["ops-1"])
    pull("ops-1")
    assert installed("ops-1") == installed("ops-2") == {"oncall": world.lock["oncall"]["digest"]}
