"""The one path by which content is fetched, audited and gated. Plan, `lock`, `check` and `vet` all take it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from reconciler.host.inspections import inspect_all
from reconciler.model import limits
from reconciler.model.errors import ReconcilerError
from reconciler.model.findings import Verdict
from reconciler.model.gated import kind_of
from reconciler.model.progress import tracked
from reconciler.model.spec import Desired
from reconciler.plan.candidates import Content, Examined, Inspection
from reconciler.plan.gate import gate

T = TypeVar("T")

AskModel = Callable[[Examined], Verdict | None]
"""The model's verdict on content that the gate does not block, or None when it is not needed."""

_BATCH_BYTES = 16 * limits.MIB


def examine(
    items: Iterable[T], fetch: Callable[[T], Content | None], desired: Desired, ask_model: AskModel | None = None
) -> Iterator[tuple[T, Examined | ReconcilerError]]:
    """Each item with the gate's decision on its content, or with what `fetch` raised. None leaves an item out."""
    for batch in in_batches(_fetch_each(items, fetch), _size):
        inspections = _inspect_each([content for _, content in batch if isinstance(content, Content)], desired)
        for item, content in batch:
            if isinstance(content, Content):
                yield item, _judge(content, next(inspections), desired, ask_model)
            else:
                yield item, content


def examine_one(content: Content, desired: Desired) -> Examined:
    """For content that is at hand."""
    (inspection,) = _inspect_each([content], desired)
    return _judge(content, inspection, desired, None)


def _inspect_each(contents: Sequence[Content], desired: Desired) -> Iterator[Inspection]:
    kinds = [kind_of(content.name) for content in contents]
    by_kind = {}
    for kind in dict.fromkeys(kinds):
        trees = [content.tree for content in contents if kind_of(content.name) == kind]
        by_kind[kind] = iter(inspect_all(trees, kind=kind, rules=desired.rules))
    return (next(by_kind[kind]) for kind in kinds)


def in_batches(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Enough at a time to keep every core busy, and few enough to bound memory at any number of skills."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _fetch_each(
    items: Iterable[T], fetch: Callable[[T], Content | None]
) -> Iterator[tuple[T, Content | ReconcilerError]]:
    for item in tracked(items, "Reading", _name_of):
        try:
            content = fetch(item)
        except ReconcilerError as error:
            yield item, error
            continue
        if content is not None:
            yield item, content


def _name_of(item: object) -> str:
    """Of a declaration or an address, or of a record that has one as its `skill`."""
    named = getattr(item, "skill", item)
    return str(getattr(named, "name", ""))


def _size(fetched: tuple[object, Content | ReconcilerError]) -> int:
    """An error ends its batch, so that the caller can stop before anything more is fetched."""
    _, content = fetched
    return content.tree.size if isinstance(content, Content) else _BATCH_BYTES


def _judge(content: Content, inspection: Inspection, desired: Desired, ask_model: AskModel | None) -> Examined:
    examined = Examined(content, inspection, gate(content.subject(inspection), desired))
    if ask_model is None or examined.decision.outcome == "blocked":
        return examined
    opinion = ask_model(examined)
    if opinion is None:
        return examined
    content = content.with_opinion(opinion)
    return Examined(content, inspection, gate(content.subject(inspection), desired))
