"""The first hosts of `make soak`."""

from collections import Counter

from reconciler.kinds.registry import KINDS
from tests.soak.episode import run_episode
from tests.soak.faults import FAULTS
from tests.support.targets import DECLARATIONS


def test_every_fault_meets_every_kind_and_target_and_the_promises_hold():
    tallies = [run_episode(seed) for seed in range(6)]
    assert [tally.broken for tally in tallies if tally.broken] == []
    faults = sum((tally.faults for tally in tallies), Counter())
    assert set(faults) == {fault.__name__ for fault in FAULTS}
    changed = set().union(*(tally.changed for tally in tallies))
    assert {kind for kind, _ in changed} >= {kind.about.name for kind in KINDS}
    assert {target for _, target in changed} == set(DECLARATIONS)
