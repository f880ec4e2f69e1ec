"""The desired state that a pull request started from."""

from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from shlex import quote

from reconciler.desired.bases import with_bases
from reconciler.desired.folders import CommittedFolder, is_state
from reconciler.desired.load import load_lock
from reconciler.desired.lockfile import staleness
from reconciler.desired.reading import read_own_files
from reconciler.desired.state import State
from reconciler.git import run_git
from reconciler.git.checkout import repository_root
from reconciler.git.objects import Objects
from reconciler.git.process import GitError
from reconciler.model.errors import Fault, InputError, ReconcilerError
from reconciler.model.findings import VERDICTS
from reconciler.model.lock import LOCK_FILE, Lock, Pin
from reconciler.model.spec import Desired
from reconciler.model.tree import Tree, short
from reconciler.review.results import Comparison, Objections
from reconciler.sources.registry import Sources


class Base:
    """Without a `state` it declares nothing, so that all of the pull request counts as new."""

    def __init__(self, comparison: Comparison | None, state: State | None, lock: Lock) -> None:
        self.comparison, self.lock, self.state = comparison, lock, state
        self.desired = state.desired if state else Desired.from_data({})

    def for_group(self, group: str) -> "Base":
        view = self.state.for_groups([group]) if self.state else None
        return Base(self.comparison, view, view.lock if view else self.lock)

    def pin(self, name: str) -> Pin | None:
        """Only a pin that answered its declaration: any other may name a URL that was never allowed."""
        resource, pin = self.desired.resources.get(name), self.lock.get(name)
        return pin if resource and resource.index_name and not staleness(resource, pin, self.desired) else None

    @cached_property
    def by_digest(self) -> dict[str, Pin]:
        """For each digest, the pin with the model's worst verdict."""
        ranks = (None, *VERDICTS)
        return {pin.digest: pin for pin in sorted(self.lock.values(), key=lambda p: ranks.index(p.llm_verdict))}

    def tree(self, name: str, sources: Sources) -> Tree:
        """The content of a skill that the base declares. Raises a `ReconcilerError` when it is gone."""
        resource, pin = self.desired.resources[name], self.pin(name)
        if not resource.index_name and self.state:
            return self.state.local_tree(resource)
        if pin is None:
            raise InputError("stale_lock", "the base has no pin for it")
        if self.state and (copy := self.state.vendored(name)) and copy.digest == pin.digest:
            return copy
        # A commit that upstream has dropped may still be in the cache, and the digest vouches for it.
        cached = sources.of_pin(pin).cached_tree(name, pin)
        if cached and cached.digest == pin.digest:
            return cached
        tree = sources.tree_of(name, pin)
        if tree.digest != pin.digest:
            raise InputError("stale_lock", "the base's lock has another digest than upstream gives")
        return tree


def open_base(folder: Path, ref: str, resources: ExitStack, found: Objections) -> Base:
    """The state at the commit where HEAD and `ref` parted."""
    root = repository_root(folder)
    if root is None:
        remedy = "Commit it to one, or leave out --base."
        raise InputError("no_base", f"--base needs a Git repository, and {folder} is not in one", remedy)
    commit = _fork_point(root, ref, found)
    path = folder.resolve().relative_to(root).as_posix()
    committed = CommittedFolder(resources.enter_context(Objects(root)), commit, path)
    state, lock = None, None
    try:
        if is_state(committed):
            with suppress(InputError):  # `read_state` reports it
                lock = load_lock(committed.read(LOCK_FILE), committed.label(LOCK_FILE)).common.lock
            state = with_bases(read_own_files(committed, need_lock=False)._replace(base=folder.absolute()))
            lock = state.lock
    except ReconcilerError as error:
        if isinstance(error, GitError):
            raise
        message = f"the base's desired state is invalid, so everything is shown as new: {error.faults[0]}"
        found.warnings.append(Fault("invalid_base", message))
    return Base(Comparison(ref, commit, state is not None), state, lock or {})


def _fork_point(root: Path, ref: str, found: Objections) -> str:
    shallow = run_git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
    try:
        tip = _answer(root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    except GitError as error:
        message = f"--base {ref} is not a commit of this checkout"
        remedy = "Make a first commit." if ref == "HEAD" else f"Fetch it: {_fetch_command(ref, shallow)}"
        raise InputError("no_base", message, remedy) from error
    with suppress(GitError):
        return _answer(root, "merge-base", tip, "HEAD")
    # The cut of a shallow checkout hides HEAD's parents from merge-base, but the commit still names them.
    with suppress(GitError):
        if f"parent {tip}" in _answer(root, "cat-file", "commit", "HEAD").partition("\n\n")[0].split("\n"):
            return tip
    message = (
        f"this checkout has no commit that HEAD and {ref} share, so the comparison is with {short(tip)}, "
        "and may show the base's own later changes in reverse"
    )
    remedy = "Fetch the history: git fetch --unshallow origin" if shallow else ""
    found.warnings.append(Fault("no_merge_base", message, remedy))
    return tip


def _fetch_command(ref: str, shallow: bool) -> str:
    command = "git fetch --unshallow origin" if shallow else "git fetch origin"
    if "~" in ref or "^" in ref:
        return command
    if len(ref) == 40 and "/" not in ref:
        return f"{command} {quote(ref)}"
    branch = ref.removeprefix("refs/remotes/").removeprefix("origin/")
    return f"{command} {quote(f'{branch}:{ref}' if branch == ref else f'{branch}:refs/remotes/origin/{branch}')}"


def _answer(root: Path, *arguments: str) -> str:
    return run_git(root, *arguments).decode("utf-8", "replace").strip()
