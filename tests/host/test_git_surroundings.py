"""Real Git where its verifier fails, where it wants a password, and where a repository is another user's."""

import base64
import os
import shutil

import pytest
import yaml

from tests.fleet.conftest import EXAMPLES
from tests.support.pulling import Signer
from tests.support.web import Page, WebServer
from tests.support.world import Upstream, cli, git, write_files


@pytest.fixture
def remote(world):
    remote = Upstream(world.root / "fleet", "https://git.example/team/fleet")
    world.state = remote.folder / "desired-state"
    world.local("alpha")
    remote.commit()
    return remote


@pytest.fixture
def signed(world, remote):
    """The arguments that follow a correctly signed remote."""
    signer = Signer(world.root, "release")
    signer.commit(remote)
    return "--state", remote.url, "--allowed-signers", signer.allowed


def script(world, name, text):
    write_files(world.root, {f"bin/{name}*": f"#!/bin/sh\n{text}\n"})
    return str(world.root / "bin" / name)


def on_path(world, monkeypatch, name, text):
    script(world, name, text)
    monkeypatch.setenv("PATH", f"{world.root / 'bin'}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(
    ("failure", "remedy"), [("echo 'No user exists for uid 10000' >&2; exit 255", "/etc/passwd"), ("exit 1", "OpenSSH")]
)
def test_a_verifier_that_fails_is_no_bad_signature(world, signed, monkeypatch, failure, remedy):
    on_path(world, monkeypatch, "ssh-keygen", failure)
    result = world.apply(*signed, code=3)
    assert "could not be checked" in result.text
    assert remedy in result.text
    assert "not signed" not in result.text
    assert not (world.skills / "alpha").exists()


def test_nor_is_a_missing_temporary_directory(world, signed, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TMPDIR", str(world.root / "absent"))
        assert "could not create temporary file" in world.apply(*signed, code=3).text
    assert world.apply(*signed).actions() == {"alpha": "create"}


@pytest.mark.parametrize(("old", "new"), [("Release", "Forged"), ("U1NIU0lH", "AAAA"), ("SSH SIG", "PGP SIG")])
def test_a_signature_that_does_not_hold_is_still_bad(world, remote, signed, old, new):
    write_files(world.root, {"forged": git(remote.folder, "cat-file", "commit", "HEAD").replace(old, new) + "\n"})
    forged = git(remote.folder, "hash-object", "-t", "commit", "-w", str(world.root / "forged"))
    git(remote.folder, "update-ref", "HEAD", forged)
    assert list(world.apply(*signed, code=1).held.values()) == ["bad_revision"]


def test_the_cronjobs_user_is_in_its_passwd_file():
    pod = yaml.safe_load((EXAMPLES / "cronjob.yml").read_text())["spec"]["jobTemplate"]["spec"]["template"]
    _, _, user, group, *_ = pod["metadata"]["annotations"]["passwd"].split(":")
    context, (container,) = pod["spec"]["securityContext"], pod["spec"]["containers"]
    assert (int(user), int(group)) == (context["runAsUser"], context["runAsGroup"])
    assert "/etc/passwd" in [mount["mountPath"] for mount in container["volumeMounts"]]


@pytest.fixture
def private_url(remote, monkeypatch):
    """The remote over HTTP, for the user `ci` with the password `token`."""
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "http")
    monkeypatch.setenv("no_proxy", "*")
    git(remote.folder, "update-server-info")

    def guarded(file):
        def answer(headers):
            if headers["Authorization"] == f"Basic {base64.b64encode(b'ci:token').decode()}":
                return Page(file.read_bytes())
            return Page(status=401, headers={"WWW-Authenticate": 'Basic realm="fleet"'})

        return answer

    files = [path for path in (remote.folder / ".git").rglob("*") if path.is_file()]
    with WebServer() as server:
        server.pages = {f"/fleet/{file.relative_to(remote.folder / '.git')}": guarded(file) for file in files}
        yield f"{server.url}/fleet"


def test_a_desktops_dialog_is_never_opened(world, private_url, monkeypatch):
    dialog = script(world, "dialog", f"touch {world.root}/opened")
    monkeypatch.setenv("SSH_ASKPASS", dialog)
    git(world.root, "config", "--global", "core.askPass", dialog)
    assert "credential helper" in world.apply("--state", private_url, code=3).text
    assert not (world.root / "opened").exists()


def test_a_git_askpass_that_waits_is_given_up(world, private_url, monkeypatch):
    monkeypatch.setattr("reconciler.git.process.ASKPASS_SECONDS", 0.2)
    monkeypatch.setenv("GIT_ASKPASS", script(world, "dialog", "sleep 600"))
    result = world.apply("--state", private_url, code=3)
    assert "GIT_ASKPASS gave no answer" in result.text
    assert "credential helper" in result.text


def test_a_git_askpass_that_answers_is_used(world, private_url, monkeypatch):
    answers = 'case "$1" in Username*) echo ci;; "Password for \'http://ci@"*) echo token;; esac'
    monkeypatch.setenv("GIT_ASKPASS", script(world, "ci's answers", answers))
    assert world.apply("--state", private_url).actions() == {"alpha": "create"}


@pytest.mark.parametrize("command", [["check"], ["--plan"], ["--plan", "--ref", "main"]], ids=" ".join)
def test_another_users_checkout_gets_gits_own_remedy(world, remote, monkeypatch, command):
    # Only root can give a directory away, so Git's own switch for tests stands in for that.
    as_stranger = f'GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec {shutil.which("git")} "$@"'
    on_path(world, monkeypatch, "git", as_stranger)
    said = cli(*command, "--state", world.state, "--json", code=3).text
    assert f"git config --global --add safe.directory {remote.folder}" in said
    assert "network" not in said
