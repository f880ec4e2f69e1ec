"""Keeping a test apart from the machine that runs it."""

import os

_INHERITED = ("HERMES_", "RECONCILE_", "GIT_", "XDG_", "API_SERVER_", "WORKER_API_", "DOCKER_", "CLAUDE_", "CODEX_")
_COLOURS = ("FORCE_COLOR", "NO_COLOR")
_FOR_TESTS = "RECONCILE_TEST_"


def isolate(home, monkeypatch):
    """A private HOME, cache and Git configuration. Git reaches only directories."""
    for name in list(os.environ):
        if name.startswith((*_INHERITED, *_COLOURS)) and not name.startswith(_FOR_TESTS):
            monkeypatch.delenv(name)
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / ".cache"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / ".gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("DOCKER_HOST", f"unix://{home}/none.sock")
    monkeypatch.setenv("RECONCILE_EMBEDDING_MODEL", "none")  # or a refresh would download one


def skip_flushing(monkeypatch):
    """A killed process loses nothing that the kernel holds, so flushing would only slow a test of kills."""
    monkeypatch.setattr("os.fsync", lambda _: None)
    for module in ("staging", "vault", "rescue"):
        monkeypatch.setattr(f"reconciler.host.{module}.flush_trees", lambda _: None)
