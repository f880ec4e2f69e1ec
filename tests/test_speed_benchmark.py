"""The speed benchmark times real work in a real home. No time is asserted."""

import yaml

from benchmarks.speed.entrants import STATE_URL, Bench, Ours
from benchmarks.speed.home import UNMANAGED_SKILLS, make_home
from benchmarks.speed.stand_in import generate
from tests.support.prerequisites import hermes_environment
from tests.support.world import snapshot


def test_its_converged_runs_change_no_skill(tmp_path):
    home = make_home(tmp_path / "home", hermes_environment("0.19.0") / "bin/python")
    assert {"agent", "terminal", "skills"} <= yaml.safe_load((home / "config.yaml").read_text()).keys()
    assert len(list(home.glob("skills/**/SKILL.md"))) == UNMANAGED_SKILLS

    ours = Ours(Bench(tmp_path, generate(tmp_path / "upstream", 2), home))
    ours.converge()
    ours.converge_by_pulling()
    homes = [tmp_path / account / ".hermes" for account in ("ours-directory", "ours-pull")]
    before = [snapshot(home / "skills") for home in homes]
    ours.converged()
    ours.converged_with_pull()
    assert [snapshot(home / "skills") for home in homes] == before
    assert any(STATE_URL in record.read_text() for record in homes[1].glob("reconciler/*.json"))
