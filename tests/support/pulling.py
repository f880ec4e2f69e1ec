"""A desired state that hosts pull, and the keys that sign it."""

import subprocess

from tests.support.prerequisites import program
from tests.support.world import git


def pull(world, remote, *arguments, code=0):
    return world.apply("--state", remote.url, *arguments, code=code)


def installed(world):
    return (world.skills / "alpha/SKILL.md").read_text()


class Signer:
    def __init__(self, folder, name):
        self.key = folder / name
        subprocess.run([program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", self.key], check=True)
        self.allowed = folder / f"{name}.signers"
        self.allowed.write_text(f"test@example.com {(folder / f'{name}.pub').read_text()}")

    def git(self, remote, *arguments):
        git(remote.folder, "-c", "gpg.format=ssh", "-c", f"user.signingKey={self.key}", *arguments)

    def commit(self, remote):
        git(remote.folder, "add", "--all")
        self.git(remote, "commit", "--quiet", "--allow-empty", "--gpg-sign", "--message", "Release")
