"""A persona: the SOUL.md of a Hermes target. The text that Hermes writes by itself counts as none."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from functools import partial

from reconciler.hermes import config, soul
from reconciler.hermes.home import Home
from reconciler.kinds.trust import resource_changes
from reconciler.model.address import PERSONA, rescued_as
from reconciler.model.errors import InputError
from reconciler.model.inventory import Values
from reconciler.model.text import count
from reconciler.model.tree import tree_of_texts
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Gating, Scene, ValueKind, declared_resources
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import plan_declared, strangers_among
from reconciler.storage.files import flush, read_if_present, written_beside
from reconciler.storage.shared_files import edit_shared


def _read(target: Target, known: Known) -> Reading:
    """The one file answers to every name that we know it by."""
    text = _text_in(read_if_present(target.root / soul.FILE) or b"")
    if text is None:
        return Reading({})
    names = list(known.values) or [soul.FILE]
    return Reading(dict.fromkeys(names, text), strangers=strangers_among(PERSONA, target, names[:1], soul.FILE))


def _text_in(raw: bytes) -> str | None:
    text = _with_line_feeds(raw.decode("utf-8-sig", "surrogateescape"))
    return None if soul.is_stock(text) else text


def _with_line_feeds(text: str) -> str:
    """The declared text and the live one are compared in this form."""
    return re.sub(r"\r+\n", "\n", text)


def _plan(scene: Scene) -> Decided:
    """One that takes another's place is no removal to the guard, and meets no conflict in what we wrote."""
    wanted, owned = scene.declared, scene.owned
    if not wanted or owned.keys() <= wanted.keys():
        return plan_declared(scene)
    # The file is the old one's, edited or not, unless it already reads as the new one.
    text = next(iter(scene.live.values()), None)
    names = wanted if text in wanted.values() else owned
    decided = plan_declared(scene._replace(live={name: text for name in names if text}, spared=()))
    changes = [change._replace(guarded=False) for change in decided.changes]
    return decided._replace(changes=changes)


def _write(target: Target, changes: Sequence[ValueChange], owned: Values, rescue: Rescuer) -> None:
    file = target.root / soul.FILE
    change = next((change for change in changes if change.after is not None), changes[0])

    def keep(raw: bytes) -> None:
        if _text_in(raw) not in (None, change.after, *owned.values()):
            rescue.keep_bytes(rescued_as(PERSONA, next(iter(owned), change.name)), raw, ".md")

    def replaced(raw: bytes) -> bytes:
        keep(raw)
        return raw if _text_in(raw) == change.after else str(change.after).encode()

    if change.after is not None and file.is_symlink():  # what it points at is not ours to write
        linked = read_if_present(file) or b""
        if (text := replaced(linked)) != linked:
            with written_beside(file, text) as temporary:
                temporary.replace(file)
            flush(target.root)
    elif change.after is not None:
        edit_shared(file, replaced, keep, mode=0o666)
    elif change.before is not None and _text_in(raw := read_if_present(file) or b"") is not None:
        keep(raw)
        file.unlink()  # Hermes then writes its own again
        flush(target.root)


def _content(text: str, place: str) -> str:
    if soul.is_stock(text):
        message = f"{place} is empty or is Hermes's own text, so it would be no persona"
        raise InputError("empty_file", message, "Write the persona there, or take its entry out.")
    return _with_line_feeds(text)


def _cautions(text: str, target: Target | None) -> Iterator[str]:
    longest = None
    with contextlib.suppress(InputError, OSError):  # reading its other keys reports it
        longest = config.read_config(Home(target.root)).get("context_file_max_chars") if target else None
    return soul.cautions(text, longest if isinstance(longest, int) and longest > 0 else soul.LONGEST)


PERSONAS = ValueKind(
    about=About(name=PERSONA, heading="Persona", section="personas", agents=["hermes"]),
    declared=declared_resources(PERSONA),
    rivalry=lambda _one, _other: f"it has only one {soul.FILE}",
    gating=Gating(
        content=lambda material: _content(material.attachment, material.entry["local"]),
        tree=lambda text: tree_of_texts({soul.FILE: text}),
        cautions=_cautions,
    ),
    read=_read,
    plan=_plan,
    write=_write,
    summary=lambda text: count(len(text), "character"),
    describe=lambda change: "for new conversations" if change.after else "",
    trust_changes=partial(resource_changes, PERSONA),
)
