"""What `import` says of a stock skill that was edited."""

import shlex

from reconciler.model.spec import TargetSpec


def edited_note(name: str, target: TargetSpec) -> str:
    keep, hermes = ["reconcile", "capture", name], ["hermes"]
    if target.profile:
        keep += ["--target", target.name]
        hermes += ["--profile", target.profile]
    drop = [*hermes, "skills", "reset", name, "--restore"]
    return (
        "this stock skill was edited, so Hermes no longer updates it, and the edit was not imported. "
        f"Keep it with `{shlex.join(keep)}`, or drop it with `{shlex.join(drop)}`"
    )
