"""A revocation waits for nothing: no network, no other change, no clean-up."""

import contextlib
import errno
import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.children import in_child
from tests.support.world import cli, git, write_files


@contextlib.contextmanager
def hung_apply(world, monkeypatch, *upstreams):
    """An apply that has reached each of `upstreams`, none of which answers."""
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file:git")
    with socket.create_server(("127.0.0.1", 0)) as server, contextlib.ExitStack() as connections:
        server.settimeout(30)
        for upstream in upstreams:
            git(world.root, "config", "--global", "--remove-section", f"url.{upstream.folder}")
            address = f"git://127.0.0.1:{server.getsockname()[1]}/{upstream.folder.name}"
            git(world.root, "config", "--global", f"url.{address}.insteadOf", upstream.url)
        process = subprocess.Popen([sys.executable, "-m", "reconciler", "--apply"], stdout=subprocess.DEVNULL)
        try:
            for _ in upstreams:
                connections.enter_context(server.accept()[0])
            yield
        finally:
            process.send_signal(signal.SIGINT)
            connections.close()
            process.wait()


def test_hung_upstreams_are_asked_together_and_delay_neither_it_nor_a_rollback(world, upstream, monkeypatch):
    upstream.publish("alpha", "Two.\n")
    cli("update")
    world.apply()
    other = world.upstream("known")
    for each in (upstream, other):
        each.publish(f"new-{each.folder.name}")
    cli("add", "trusted/new-trusted", "known/new-known", code=1)
    cli("revoke", "db-migrate", "--reason", "it drops tables")
    with hung_apply(world, monkeypatch, upstream, other):
        assert not (world.skills / "db-migrate").exists()
        cli("rollback", code=None)
        assert "Say hello" in (world.skills / "alpha/SKILL.md").read_text()
        assert not (world.skills / "db-migrate").exists()


def refuse(monkeypatch, function, suffix, number):
    real = getattr(os, function)

    def refusing(path, *arguments, **options):
        if str(path).endswith(suffix):
            raise OSError(number, os.strerror(number), str(path))
        return real(path, *arguments, **options)

    monkeypatch.setattr(os, function, refusing)


def test_a_leftover_that_cannot_be_deleted_is_only_a_warning(world, upstream, monkeypatch):
    write_files(world.skills, {"alpha/__pycache__/a.cpython-311.pyc": "x"})
    refuse(monkeypatch, "unlink", ".pyc", errno.EACCES)
    unswept = cli("--apply", code=3).text
    assert "Permission denied" in unswept
    assert "Swept away" not in unswept
    upstream.publish("alpha", "Two.\n")
    cli("update")
    assert "a leftover could not be cleared away" in world.apply().json["warnings"][0]
    cli("revoke", "db-migrate", "--reason", "it drops tables")
    assert world.apply().actions() == {"db-migrate": "remove"}
    cli("rollback", "1", code=None)
    assert sorted(path.name for path in world.skills.glob("[a-z]*")) == ["alpha"]
    assert "Say hello" in (world.skills / "alpha/SKILL.md").read_text()


@pytest.mark.parametrize("unreadable", ["alpha", "db-migrate"])
def test_a_file_that_cannot_be_read_is_named_and_delays_nothing(world, upstream, monkeypatch, unreadable):
    cli("revoke", "db-migrate", "--reason", "it drops tables")
    world.local("notes")
    path, real = world.skills / unreadable / "SKILL.md", os.read
    identity = path.stat().st_ino

    def read(descriptor, size):
        if os.fstat(descriptor).st_ino == identity:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return real(descriptor, size)

    monkeypatch.setattr(os, "read", read)
    result = world.apply(code=3 if unreadable == "alpha" else 0)
    assert result.actions() == {"db-migrate": "remove", "notes": "create"}
    assert (str(path) in str(result.json["errors"])) == (unreadable == "alpha")


def test_a_failed_vault_write_is_its_own_skills_failure(world, upstream):
    upstream.publish("alpha", "Two.\n", files={"big.txt": "some words\n" * 30_000})
    upstream.publish("beta")
    cli("update")
    cli("add", "trusted/beta")
    cli("revoke", "db-migrate", "--reason", "it drops tables")
    before = cli("status", "--json").json["revision"]

    def with_small_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        result = world.apply(code=3)
        assert result.actions() == {"beta": "create", "db-migrate": "remove"}
        assert result.json["errors"][0]["message"].startswith("alpha: ")
        assert "updated" not in cli("--apply", code=3).out

    assert in_child(with_small_files) == 0
    assert sorted(path.name for path in world.skills.glob("[a-z]*")) == ["alpha", "beta"]
    assert not Path(world.skills, "alpha/big.txt").exists()
    assert cli("status", "--json", code=None).json["revision"] == before
    assert world.apply().actions() == {"alpha": "update"}
