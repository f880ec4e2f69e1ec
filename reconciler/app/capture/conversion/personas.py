"""A SOUL.md as a persona."""

from reconciler.app.capture.conversion.attachments import place_for, require_fit
from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.records import Converted, Original
from reconciler.app.capture.conversion.secrets import refuse_secrets
from reconciler.model.address import PERSONA, full_name
from reconciler.model.errors import Place

KEYS = ("local",)


def convert(original: Original, name: str, pending: PendingState) -> Converted:
    refuse_secrets(original.value, "it", Place(str(original.path)))
    local = place_for(full_name(PERSONA, name), f"personas/{name}.md", pending)
    require_fit(local, original.value, pending)
    return Converted({"local": local}, text=original.value)
