"""Hermes saves `config.yaml` while we edit it."""

import os
from unittest.mock import Mock

import pytest
import yaml

from reconciler.hermes.home import Home
from reconciler.hermes.hook import install_hook
from reconciler.model.errors import DegradedError
from reconciler.storage import shared_files
from reconciler.storage.folders import exchange
from tests.support.world import write_files

SAVED = "model: a\nmine: PRECIOUS\n"


def save(path, text):
    path.with_name("saving").write_text(text)
    path.with_name("saving").replace(path)


def before_exchanges(monkeypatch, *texts, write=save):
    """Hermes saves each text in the last instant before one of our exchanges."""
    pending = list(texts)

    def late(first, second):
        if pending:
            write(second, pending.pop(0))
        return exchange(first, second)

    monkeypatch.setattr(shared_files, "exchange", late)


@pytest.fixture
def config(world):
    world.local("k", metadata={"hermes": {"config": [{"key": "region", "description": "Which"}]}})
    world.declare("skills", "k", config={"region": "eu"})
    write_files(world.home, {"config.yaml": "model: a\n"})
    return world.home / "config.yaml"


@pytest.mark.parametrize("write", [save, lambda path, text: path.write_text(text)])
def test_a_save_just_before_the_exchange_stays_and_is_kept(world, config, monkeypatch, write):
    before_exchanges(monkeypatch, SAVED, write=write)
    world.apply()
    assert config.read_text() == SAVED + "skills:\n  config:\n    region: eu\n"
    assert list(world.rescued.values()) == [SAVED.encode()]
    assert not list(world.home.glob(".*"))


def test_two_saves_are_both_kept(world, config, monkeypatch):
    before_exchanges(monkeypatch, SAVED, "model: b\n")
    world.apply()
    assert set(world.rescued.values()) == {SAVED.encode(), b"model: b\n"}


def test_a_save_that_does_not_parse_is_left_in_place(world, config, monkeypatch):
    before_exchanges(monkeypatch, "model: [")
    assert world.apply(code=None).code != 0
    assert config.read_text() == "model: ["


@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_save_while_we_flush_stays(tmp_path, monkeypatch, exists, can_exchange):
    file, pending = tmp_path / "file", ["theirs "]
    if exists:
        file.write_text("first ")
    if not can_exchange:
        monkeypatch.setattr(shared_files, "exchange", lambda *_: False)
    monkeypatch.setattr(os, "fsync", lambda _: pending and save(file, pending.pop()))
    shared_files.edit_shared(file, lambda raw: raw + b"ours", pytest.fail, mode=0o600)
    assert (file.read_text(), os.listdir(tmp_path)) == ("theirs ours", ["file"])


def test_a_file_that_keeps_changing_is_left_to_its_writer(tmp_path, monkeypatch):
    file = tmp_path / "file"

    def edit(raw):
        save(file, raw.decode() + "x")
        return b"ours"

    with pytest.raises(DegradedError, match="keeps changing"):
        shared_files.edit_shared(file, edit, pytest.fail, mode=0o600)
    assert set(file.read_text()) == {"x"}


def test_a_hook_that_is_added_meanwhile_stays(world, config, monkeypatch):
    before_exchanges(monkeypatch, "hooks:\n  pre_tool_call:\n  - command: theirs\n")
    install_hook(Home(world.home), "ours", Mock())
    hooks = yaml.safe_load(config.read_text())["hooks"]["pre_tool_call"]
    assert [hook["command"] for hook in hooks] == ["theirs", "ours"]


def test_a_link_a_mode_and_an_owner_stay(world, config):
    dotfile = config.rename(world.root / "dotfile")
    config.symlink_to(dotfile)
    dotfile.chmod(0o640)
    owner = 65534 if os.geteuid() == 0 else os.geteuid()
    os.chown(dotfile, owner, -1)
    world.apply()
    assert config.is_symlink()
    assert "region: eu" in dotfile.read_text()
    assert (dotfile.stat().st_mode & 0o777, dotfile.stat().st_uid, world.rescued) == (0o640, owner, {})
