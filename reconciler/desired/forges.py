"""The files that put a desired state under review on a forge. Their paths start at the top of the repository."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

_TEMPLATES = Path(__file__).with_name("templates")
_GITLAB_JOBS = ".gitlab/reconcile.yml"


class Forge(NamedTuple):
    pipelines: Callable[[str, str | None], dict[str, bytes]]
    """Given the state's path, and the URL that hermes-reconciler is installed from."""
    codeowners: Sequence[str]  # ours first. The forge reads only one, so a new one would switch another off
    guarded: Sequence[str]  # the patterns of what can switch the check off
    variable: str  # what it calls a variable of the repository
    includes: Mapping[str, str] = {}  # what a file must have, where the repository has its own already

    def owner_rules(self, state_path: str, owners: Sequence[str]) -> list[str]:
        folder = "*" if state_path == "." else "/" + re.sub(r"([ *?\\])", r"\\\1", state_path) + "/"
        return [" ".join([pattern, *owners]) for pattern in (folder, *self.guarded)]

    def owners_file(self, state_path: str, owners: Sequence[str]) -> bytes:
        lines = ["# Any file of the desired state can grant trust, and a workflow can switch the check off."]
        if not owners:
            lines.append("# These rules protect nothing until each ends with the users or teams who must review.")
        return "\n".join([*lines, *self.owner_rules(state_path, owners), ""]).encode()


def _github_workflows(state_path: str, install_from: str | None) -> dict[str, bytes]:
    values = {
        "STATE": _quoted(state_path),
        "URL": _quoted(install_from) if install_from else "${{ vars.RECONCILER_URL }}",
        "INSTALL": (_TEMPLATES / "install-step.yml").read_text().rstrip(),
    }
    return {
        f".github/workflows/{name}": _filled(name, values) for name in ("reconcile-check.yml", "reconcile-update.yml")
    }


def _gitlab_pipeline(state_path: str, install_from: str | None) -> dict[str, bytes]:
    """GitLab expands a `$` in a variable's value, unless it is doubled."""
    url = f"    RECONCILER_URL: {_quoted(install_from)}\n" if install_from else ""
    values = {"STATE": _quoted(state_path).replace("$", "$$"), "URL_VARIABLE": url.replace("$", "$$")}
    return {
        _GITLAB_JOBS: _filled("gitlab.yml", values),
        ".gitlab-ci.yml": f"include:\n  - local: {_GITLAB_JOBS}\n".encode(),
    }


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _filled(template: str, values: Mapping[str, str]) -> bytes:
    text = (_TEMPLATES / template).read_text()
    return re.sub(r"__([A-Z][A-Z_]*?)__", lambda slot: values[slot[1]], text).encode()


FORGES = {
    "github": Forge(
        pipelines=_github_workflows,
        codeowners=(".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"),
        guarded=("/.github/",),
        variable="repository variable",
    ),
    "gitlab": Forge(
        pipelines=_gitlab_pipeline,
        codeowners=(".gitlab/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"),
        guarded=("/.gitlab/", "/.gitlab-ci.yml"),
        variable="CI/CD variable",
        includes={".gitlab-ci.yml": _GITLAB_JOBS},
    ),
}
