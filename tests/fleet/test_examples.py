import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.fleet.conftest import EXAMPLES
from tests.support.prerequisites import program
from tests.support.world import Upstream, git, write_files


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, input="", env=os.environ | {"LC_ALL": "C.UTF-8"})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def signed_state(world):
    """The URL of a desired state with a signed release, and the file that allows its signer."""
    world.local("notes")
    key, remote = world.root / "key", Upstream(world.state, "https://git.example.com/acme/skills")
    run(program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", key)
    for setting in (("gpg.format", "ssh"), ("user.signingKey", str(key))):
        git(world.state, "config", *setting)
    remote.commit()  # unsigned, as a merge button leaves it
    git(world.state, "tag", "--sign", "--message", "Release", "v1")
    write_files(world.root, {"signers": f"test@example.com {key.with_suffix('.pub').read_text()}"})
    return remote.url, world.root / "signers"


def test_the_play_enrols_a_host_and_then_changes_nothing(world, signed_state, private_home):
    url, signers = signed_state
    variables = {
        "state_url": url,
        "allowed_signers": signers,
        "reconcile": Path(sys.executable).with_name("reconcile"),
        "signers_on_host": private_home / "signers",
        "metrics_file": world.root / "hermes.prom",
        "ansible_python_interpreter": sys.executable,
        "ansible_remote_tmp": private_home / "ansible",
    }
    write_files(world.root, {"inventory": "[hermes]\nweb-1 ansible_connection=local ansible_pipelining=true\n"})
    play = [program("ansible-playbook"), "-i", "inventory", EXAMPLES / "playbook.yml", "--skip-tags=install"]
    play += [f"--extra-vars={name}={value}" for name, value in variables.items()]

    recaps = [re.findall(r"changed=(\d+)", run(*play)) for _ in range(2)]

    assert recaps == [["3"], ["0"]]
    assert (world.skills / "notes/SKILL.md").exists()
    assert "--host web-1" in (private_home / "crontab").read_text()


def test_the_cronjob_fits_its_schema_and_its_arguments_apply(world, signed_state):
    assert "passed" in run(program("kubernetes-validate"), "--strict", EXAMPLES / "cronjob.yml")
    job = yaml.safe_load((EXAMPLES / "cronjob.yml").read_text())["spec"]["jobTemplate"]
    arguments = job["spec"]["template"]["spec"]["containers"][0]["args"]
    world.cli(*(word.replace("/etc/reconciler/allowed_signers", str(signed_state[1])) for word in arguments))
    assert (world.skills / "notes/SKILL.md").exists()
