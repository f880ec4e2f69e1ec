"""A damaged cache entry is a miss, and an unknown severity is not harmless."""

import pytest

from reconciler.model.findings import worst
from reconciler.storage.cache import cache_root, recall, remember
from tests.support.world import FAIL_TEXT


def damage(pattern, old, new):
    entries = [entry for entry in cache_root().glob(pattern) if old in entry.read_bytes()]
    assert entries
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(old, new))


@pytest.mark.parametrize("severity", [b'"FAIM"', b'"INFO"'])
def test_a_damaged_audit_installs_no_fail(world, severity):
    world.local("bad", FAIL_TEXT)
    world.apply(code=1)
    damage("audits/*/*", b'"FAIL"', severity)
    assert world.apply(code=1).held == {"bad": "blocked"}
    assert not (world.skills / "bad").exists()


def test_a_damaged_state_drops_no_revocation(world):
    world.local("two")
    world.apply()
    world.policy(revoked=["two"])
    world.plan(code=None)
    damage("states/*", b'"revoked": ["two"]', b'"revoked": ["twn"]')
    world.apply(code=None)
    assert not (world.skills / "two").exists()


def test_every_flipped_bit_is_a_miss(tmp_path):
    entry = tmp_path / "entry"
    remember(entry, ["a"])
    assert recall(entry, list) == ["a"]
    whole = entry.read_bytes()
    for position in range(len(whole)):
        for bit in range(8):
            entry.write_bytes(whole[:position] + bytes([whole[position] ^ 1 << bit]) + whole[position + 1 :])
            assert recall(entry, list) is None


@pytest.mark.parametrize("other", ["rules/other", "other/entry"])
def test_an_entry_under_another_name_is_a_miss(tmp_path, other):
    remember(tmp_path / "rules/entry", ["a"])
    (tmp_path / "rules/entry").rename(tmp_path / "moved")
    (tmp_path / other).parent.mkdir(exist_ok=True)
    (tmp_path / "moved").rename(tmp_path / other)
    assert recall(tmp_path / other, list) is None


@pytest.mark.parametrize(
    ("levels", "verdict"),
    [([None, "INFO", "PASS"], "PASS"), (["PASS", "WARN"], "WARN"), (["WARN", "FAIM"], "FAIL"), ([""], "FAIL")],
)
def test_the_worst_level(levels, verdict):
    assert worst(levels) == verdict
