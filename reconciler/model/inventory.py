"""What we own on a host. Ownership comes from here alone, never from a marker in a skill."""

import hashlib
import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from reconciler.model.lock import Pin
from reconciler.model.spec import Approval, SandboxGrant
from reconciler.model.tree import Listing, digest_of

Values = Mapping[str, Any]


class Installed(NamedTuple):
    """One version of a skill as a host holds it."""

    name: str
    folder: str  # from the skills root
    digest: str  # of the tree, which is in the vault
    files: Listing  # of its projection, which is in `folder`
    pin: Pin | None  # None for a local skill
    tier: str
    sandbox: SandboxGrant | None = None  # None when its code may run on the host
    config: Values = {}
    hermes_keys: tuple[str, ...] = ()  # the keys of `config` that Hermes reads from config.yaml
    approval: Approval | None = None

    @property
    def projection(self) -> str:
        return digest_of(self.files)

    @property
    def version(self) -> tuple[object, ...]:
        """What makes a difference to the host."""
        return self.folder, self.digest, self.projection, self.sandbox, self.config


class Intent(NamedTuple):
    """What an apply was about to do, so that the next run can tell our unfinished work from a stranger's."""

    skills: Mapping[str, Installed]
    inodes: Mapping[str, int]  # of each staged folder, which it keeps when it is renamed into place
    config: Values
    workers: Values


class Inventory(NamedTuple):
    state_name: str | None = None
    host: str | None = None  # given by --host
    revision: str | None = None
    skills: Mapping[str, Installed] = {}
    config: Values = {}  # as last applied
    workers: Values = {}
    pins: Mapping[str, Values | None] = {}  # the fields that each pin replaced; None where there was no record
    manifest: tuple[str, ...] = ()
    hook: str | None = None
    rules: Values = {}  # the parts of the desired state that dispatch and workers obey between applies
    paused: str | None = None  # why
    restoring: int | None = None  # the generation of a rollback that is not yet complete
    intent: Intent | None = None

    def host_name(self) -> str:
        return self.host or os.uname().nodename

    @property
    def digest(self) -> str:
        """Equal on two hosts exactly when they were given the same skills, config and workers."""
        skills = {name: skill.version for name, skill in self.skills.items()}
        return "sha256:" + hashlib.sha256(canonical([skills, self.config, self.workers]).encode()).hexdigest()


def canonical(value: object) -> str:
    """One spelling for each value, in which `1` and `true` differ."""
    try:
        return json.dumps(value, sort_keys=True, default=str)
    except TypeError:  # YAML allows keys that JSON cannot sort or hold
        return repr(value)
