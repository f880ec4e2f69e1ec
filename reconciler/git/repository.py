"""GitPython's `Git` and `Repo`, made safe to use inside a Git hook and on a server that hangs."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from git import Git, GitCmdObjectDB, GitCommandNotFound, Repo

from reconciler.git.process import ENVIRONMENT, command_line, no_git, output_of, time_limit
from reconciler.model.progress import log

_BATCH = 100  # so few requests always fit the pipe, so writing never waits for our reading


class SafeGit(Git):
    """Every process gets the scrubbed environment.

    All but GitPython's long-lived object readers also get the time limit, and raise a `GitError` when they fail.
    """

    def __init__(self, folder: Path, options: Sequence[str]) -> None:
        super().__init__("/")  # GitPython would expand a `$` in the directory's name, so Git is given it with -C
        self._folder, self._options = folder, options

    def execute(self, command: Sequence[str], *, as_process: bool = False, **_: Any) -> Any:  # type: ignore[override]
        """What GitPython's own methods call."""
        if as_process:
            return self._start(command[1:], None)
        return os.fsdecode(self.run(command[1:])).removesuffix("\n")

    def run(self, arguments: Sequence[str], stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
        started = []  # GitPython ends a process once nothing refers to its wrapper

        def start() -> Any:
            started.append(self._start(arguments, environment))
            return started[0].proc

        return output_of(start, stdin, time_limit())

    def get_object_sizes(self, oids: Sequence[str]) -> dict[str, int]:
        """As `get_object_header` gives them, but without a round trip to Git for each. An absent one is left out."""
        reader: Any = self._get_persistent_cmd("cat_file_header", "cat_file", batch_check=True)
        sizes = {}
        for start in range(0, len(oids), _BATCH):
            batch = oids[start : start + _BATCH]
            reader.stdin.write("".join(f"{oid}\n" for oid in batch).encode())
            reader.stdin.flush()
            for oid in batch:
                if not (line := reader.stdout.readline()).endswith(b" missing\n"):
                    sizes[oid] = self._parse_object_header(line)[2]
        return sizes

    def _parse_object_header(self, header_line: str) -> tuple[str, str, int]:
        """GitPython's own rejects the longer ids of a SHA-256 repository. Both raise a `ValueError` for no object."""
        oid, object_type, size = header_line.split()
        return oid, object_type, int(size)

    def _start(self, arguments: Sequence[str], environment: Mapping[str, str] | None) -> Any:
        log(shlex.join(["git", "-C", str(self._folder), *arguments]))
        try:
            return super().execute(
                command_line(self._folder.absolute(), [*self._options, *arguments]),
                as_process=True,
                istream=subprocess.PIPE,
                env={**ENVIRONMENT, **(environment or {})},
                start_new_session=True,
            )
        except GitCommandNotFound as error:
            raise no_git() from error


class Repository(Repo):
    """Git itself finds the repository. `Repo`'s own search obeys inherited variables such as `GIT_COMMON_DIR`."""

    git: SafeGit

    def __init__(self, folder: Path, options: Sequence[str]) -> None:
        self.git_dir = self.working_dir = folder
        self.git = SafeGit(folder, options)
        self.odb = GitCmdObjectDB(str(folder), self.git)
