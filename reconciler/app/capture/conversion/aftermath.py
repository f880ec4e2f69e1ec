"""What a person has still to do for something that was declared."""

from reconciler.app.capture.conversion.names import own_names
from reconciler.app.capture.conversion.records import Original
from reconciler.model.address import CRON_JOB, PERSONA, PLUGIN
from reconciler.model.gated import bare_name
from reconciler.model.spec import Resource


def takes_its_place(resource: Resource, live: Original) -> bool:
    if live.kind == PLUGIN and live.folder == resource.folder:
        return True
    return live.kind == PERSONA or bare_name(resource.name) in own_names(live)


def placement_notes(resource: Resource, live: Original) -> list[str]:
    if not takes_its_place(resource, live):
        twice = ", or it runs twice" if live.kind == CRON_JOB else ""
        where = f"{live.target.name} has it as '{live.name}', which stays beside it"
        return [f"{where}. Take that out of {live.path.parent if live.folder else live.path} when you apply{twice}"]
    if live.kind == PLUGIN and live.folder != resource.folder:
        return [f"it will move from {live.folder} to {resource.folder}"]
    return []
