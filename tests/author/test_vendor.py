"""`vendor`: hosts and `check` need no upstream, and the author's commands keep the copies in step."""

import shutil

import pytest
import yaml

from reconciler.storage.cache import cache_root
from tests.support.world import FAIL_TEXT, Upstream, cli, git, read_files, skill_md, snapshot, write_files

FILES = {
    "run.sh*": "echo one\r\n",
    "debug.log": "Kept.\n",
    ".gitignore": "*\n",
    "docs/.gitattributes": "* text eol=crlf\n",
    "docs/a.md": "A.\n",
    ".gitignore_": "A file of that very name.\n",
}


class Vendored:
    """A state in a repository of its own, which ignores logs and converts line endings."""

    def __init__(self, world):
        self.remote = Upstream(world.root / "fleet", "https://git.example/team/fleet")
        world.state = self.remote.folder / "desired-state"
        self.upstream, self.vault = world.upstream(), world.state / "vault"
        self.upstream.publish("alpha", files=FILES)
        self.upstream.publish("beta")
        write_files(self.remote.folder, {".gitignore": "*.log\n", ".gitattributes": "* text=auto\n"})

    def commit(self):
        git(self.remote.folder, "add", "--all")
        git(self.remote.folder, "commit", "--quiet", "--allow-empty", "--message", "Change the state")

    def names(self):
        return sorted(path.name for path in self.vault.glob("[!.]*"))


@pytest.fixture
def vendored(world, monkeypatch):
    vendored = Vendored(world)
    monkeypatch.chdir(vendored.remote.folder)
    cli("add", "trusted/alpha")
    assert cli("vendor", "--json").json["copied"] == ["alpha"]
    vendored.commit()
    return vendored


def test_a_host_and_check_need_no_upstream(world, vendored):
    shutil.rmtree(cache_root())
    published = read_files(vendored.upstream.folder / "skills/alpha")
    with vendored.upstream.down():
        world.apply("--state", vendored.remote.url)
        assert read_files(world.skills / "alpha") == published
        for damaged in (world.home / "reconciler/vault", world.skills / "alpha"):
            world.apply("--state", vendored.remote.url)
            shutil.rmtree(damaged)
        assert world.apply("--state", vendored.remote.url).actions() == {"alpha": "repair"}
        (warning,) = cli("check", "--json").json["warnings"]
        assert "its origin is not proven" in warning
        cli("approve", "alpha", "--reason", "read it")
        cli("lock")
    assert cli("check", "--json").json["warnings"] == []


def test_the_authors_commands_keep_it_in_step(world, vendored):
    cli("add", "trusted/beta")
    assert vendored.names() == ["alpha", "beta"]
    vendored.upstream.publish("beta", "Two.\n")
    before = snapshot(world.state)
    cli("update", "--dry-run")
    assert snapshot(world.state) == before
    cli("update")
    assert (vendored.vault / "beta/SKILL.md").read_text() == skill_md("beta", "Two.\n")
    shutil.rmtree(cache_root())
    with vendored.upstream.down():
        cli("revoke", "beta", "--this-version", "--reason", "x")
        assert vendored.names() == ["alpha"]
        cli("remove", "*")
    assert vendored.names() == []
    before = snapshot(world.state)
    cli("vendor")
    assert snapshot(world.state) == before


@pytest.mark.parametrize("mend", ["lock", "vendor"])
def test_an_edited_copy_is_held_until_it_is_mended(world, vendored, mend):
    write_files(vendored.vault, {"alpha/docs/a.md": "Edited.\n"})
    assert world.apply(code=1).held == cli("check", "--json", code=1).held == {"alpha": "blocked"}
    assert cli("check", "--json", "--base", "HEAD", code=1).held == {"alpha": "blocked"}
    cli(mend)
    assert world.apply().actions() == {"alpha": "create"}


def test_a_missing_copy_fails_the_check(vendored):
    shutil.rmtree(vendored.vault / "alpha")
    assert "'alpha' has no vendored copy" in cli("check", code=2).text


@pytest.mark.parametrize("commit", ["the real one", "one that upstream lacks"])
def test_a_copy_and_a_lock_that_were_forged_together_fail_while_upstream_answers(world, vendored, commit):
    cli("add", "trusted/beta")
    write_files(vendored.vault, {"beta/SKILL.md": skill_md("beta", "Not from upstream.\n")})
    pins = world.lock
    pins["beta"]["digest"] = cli("audit", vendored.vault / "beta", "--json").json["results"][0]["digest"]
    if commit != "the real one":
        pins["beta"]["commit"] = "1" * 40
    (world.state / "reconcile.lock").write_text(yaml.safe_dump({"version": 1, "skills": pins}))
    assert list(cli("check", "--base", "HEAD", "--json", code=1).held) == ["beta"]
    with vendored.upstream.down():
        assert cli("check", "--base", "HEAD").out.startswith(
            "Trust changes\n  ! skills.beta  vendored with an unproven"
        )
    world.declare("skills", "beta", ref="a//b")
    pins["beta"]["ref"] = "a//b"
    (world.state / "reconcile.lock").write_text(yaml.safe_dump({"version": 1, "skills": pins}))
    cli("check", "--base", "HEAD", code=1)


def test_a_copy_keeps_its_licence_and_what_was_left_out(world, vendored):
    (vendored.upstream.folder / "skills/beta/dead").symlink_to("nowhere")
    vendored.upstream.commit({"LICENSE": "Apache License\nVersion 2.0\n", "skills/beta/.origin.json": "Its own."})
    cli("add", "trusted/beta")
    shutil.rmtree(cache_root())
    with vendored.upstream.down():
        applied = cli("--apply").out
    assert "licence: Apache-2.0" in applied
    assert "beta: left out, as a link that leads nowhere: dead" in applied
    assert (world.skills / "beta/.origin.json").read_text() == "Its own."


def test_a_fail_is_not_copied(world, vendored):
    vendored.upstream.publish("bad", FAIL_TEXT)
    world.declare("skills", "bad", index="trusted")
    cli("lock", code=1)
    assert (cli("vendor", "--json").json["barred"], vendored.names()) == (["bad"], ["alpha"])


def test_an_outage_changes_no_file(world, vendored):
    shutil.rmtree(vendored.vault)
    shutil.rmtree(cache_root())
    before = snapshot(world.state)
    with vendored.upstream.down():
        cli("vendor", code=3)
    assert snapshot(world.state) == before


def test_what_a_person_puts_beside_the_copies_stays(vendored):
    write_files(vendored.vault, {"my-notes/a.md": "Mine.\n"})
    for command in (["add", "trusted/beta"], ["remove", "alpha"], ["lock"], ["vendor"]):
        cli(*command)
    assert vendored.names() == ["beta", "my-notes"]


@pytest.mark.parametrize("file", ["secrets/notes.txt", ".gitattributes"])
def test_someone_elses_directory_of_that_name_is_left(world, file):
    world.upstream().publish("alpha")
    write_files(world.state / "vault", {file: "Mine.\n"})
    cli("add", "trusted/alpha")
    assert "it holds something else" in cli("vendor", code=2).text
    assert list(read_files(world.state / "vault")) == [file]
