"""One host's life under faults. The seed decides every choice."""

import json
import os
import random
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.soak import promises
from tests.soak.faults import FAULTS, Strike, bad_upstream, damaged_record, restore_permissions
from tests.soak.site import INDEXED, LOCAL, Site
from tests.support.children import KILLED, in_child, wait
from tests.support.isolation import isolate, skip_flushing
from tests.support.world import Result, cli

FAULTS_PER_EPISODE = 20


class Tally(NamedTuple):
    faults: Counter  # that took effect, by name
    changed: set  # (kind, target), in a run with a fault or the one that finished its work
    broken: str | None  # the story of a broken promise


def run_episode(seed):
    tally, story = Tally(Counter(), set(), None), []
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as monkeypatch:
        root = Path(scratch).resolve()
        (root / "user").mkdir()
        isolate(root / "user", monkeypatch)
        skip_flushing(monkeypatch)
        monkeypatch.setenv("HERMES_HOME", str(root / "hermes"))
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(root / "user/.claude"))  # so that its root holds all its files
        site = Site(root, random.Random(seed), pulled=seed % 3 == 0)
        for name in INDEXED + LOCAL:
            site.publish(name)
        try:
            while tally.faults.total() < FAULTS_PER_EPISODE:
                _round(site, tally, story)
            promises.once_it_is_over(site)
        except Exception:
            told = "\n".join([*story[-6:], traceback.format_exc(limit=-2)]).replace(f"{root}/", "")
            return tally._replace(broken=f"seed {seed}, round {len(story) // 2}\n{told}")
    return tally


def _round(site, tally, story):
    """The world moves on, a command meets a fault, and most often the next fault follows before any repair."""
    chance = site.chance
    site.move_on(chance.randint(2, 5))
    fault = min(chance.sample(FAULTS, 2), key=lambda fault: tally.faults[fault.__name__])
    (command,) = chance.choices(["--apply", "rollback", "gc"], [17, 2, 1])
    if fault is bad_upstream:
        site.revoke()
        site.publish(chance.choice(INDEXED))
        site.save()
    before, site.is_settled = site.live(), False
    result, strike = _run(site, fault, [command, "--json", *(site.state_options if command == "--apply" else ())])
    story += [f"{command}: {strike.what if strike else 'no fault'}", f"  {_summary(result)}"]
    restore_permissions(site)
    if strike:
        tally.faults[fault.__name__] += 1
        site.notes.update(filter(None, [strike.note]))
    if command == "--apply":
        promises.after_an_apply(site, before, result, strike)
    else:
        promises.after_any_run(site, before)
        assert result is None or result.code in (0, 1, 2, 3)
        cli("resume", code=None)
    results = [result] if result else []
    # Damage that piles up on every copy of a record is beyond repair.
    if fault is damaged_record or chance.random() < 0.35:
        results.append(promises.once_it_is_over(site))
    if strike:
        tally.changed.update((c["kind"], c["target"]) for each in results for c in each.json.get("changes", ()))


def _run(site, fault, arguments):
    """In a child. There is no result when the fault killed it, and no strike when the fault was not reached."""
    strike_file, result_file = site.world.root / "strike.json", site.world.root / "result.json"
    seed, strikes, parent = site.chance.random(), [], []

    def strike(event):
        if os.getpid() == parent[0]:
            strikes.append(event)
            strike_file.write_text(json.dumps(event))

    def work():
        parent.append(os.getpid())
        site.chance = random.Random(seed)
        fault(site, strike)
        result = cli(*arguments, code=None)
        assert all(wait(each.child) in (0, 1, 3) for each in strikes if each.child)
        result_file.write_text(json.dumps(vars(result)))

    for file in (strike_file, result_file):
        file.unlink(missing_ok=True)
    code = in_child(work)
    assert code in (0, KILLED), f"the child ended with {code}"
    result = Result(**json.loads(result_file.read_text())) if code == 0 else None
    return result, Strike(*json.loads(strike_file.read_text())) if strike_file.exists() else None


def _summary(result):
    if result is None:
        return "no report"
    changes = [f"{c['action']} {c['kind']} {c['name']}@{c['target']}" for c in result.json.get("changes", ())]
    errors = [f"{error['file']}: {error['message']}" for error in result.json.get("errors", ())]
    return f"exit {result.code}, changes {changes}, errors {errors}"
