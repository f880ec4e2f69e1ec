"""Content on its way to the planner: fetched, inspected, gated, and at last a candidate without its bytes."""

import codecs
from collections.abc import Mapping
from typing import Literal, NamedTuple

from reconciler.model.errors import Fault
from reconciler.model.findings import Audit, Verdict, worst
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.inventory import Installed
from reconciler.model.lock import Pin
from reconciler.model.names import Claim
from reconciler.model.settings import Setting, settings_of
from reconciler.model.spec import Approval
from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.plan.gaps import files_above, gaps_in, own_licence, required_variables
from reconciler.plan.gate import Decision, Subject

VaultState = Literal["missing", "damaged", "other_origin"]

_PLATFORM_PREFIXES = {"macos": "darwin", "windows": "win32"}


class Inspection(NamedTuple):
    """What a tree says of itself. It depends on the tree alone, so it can be cached by digest."""

    audit: Audit
    name: str | None
    platforms: tuple[str, ...]
    settings: Mapping[str, Setting]  # without their defaults, which may be any YAML
    description_length: int
    frontmatter_problem: str
    has_byte_order_mark: bool
    gaps: tuple[str, ...] = ()
    files_above: tuple[str, ...] = ()  # its directory, that it refers to
    variables: tuple[str, ...] = ()  # that it requires
    licence: str | None = None


def inspection_of(tree: Tree, audit: Audit) -> Inspection:
    frontmatter, file = frontmatter_of(tree), tree.get(SKILL_FILE)
    return Inspection(
        audit=audit,
        name=frontmatter.name,
        platforms=frontmatter.platforms,
        settings={key: setting._replace(default=None) for key, setting in settings_of(frontmatter).items()},
        description_length=len(frontmatter.description),
        frontmatter_problem=frontmatter.problem,
        has_byte_order_mark=file is not None and file.data.startswith(codecs.BOM_UTF8),
        gaps=tuple(gaps_in(tree)),
        files_above=files_above(tree, frontmatter, audit),
        variables=required_variables(frontmatter),
        licence=own_licence(tree, frontmatter),
    )


class Content(NamedTuple):
    """A tree that asks to be let in under a name."""

    name: str
    tree: Tree
    pin: Pin | None = None  # None for a local skill
    earlier_approval: Approval | None = None  # the one under which it was installed
    llm_verdict: Verdict | None = None  # beside the pin's
    unvaulted: VaultState | None = None  # why the vault must be written, should a host use it

    def subject(self, inspection: Inspection) -> Subject:
        return Subject(
            name=self.name,
            digest=self.tree.digest,
            url=self.pin.url if self.pin else None,
            audit=inspection.audit,
            llm_verdict=worst([self.llm_verdict, self.pin.llm_verdict if self.pin else None]),
            earlier_approval=self.earlier_approval,
        )

    def with_opinion(self, opinion: Verdict) -> "Content":
        """With one more verdict of the model. It can only worsen those before it."""
        return self._replace(llm_verdict=worst([self.llm_verdict, opinion]))


class Examined(NamedTuple):
    content: Content
    inspection: Inspection
    decision: Decision


class Candidate(NamedTuple):
    """All that the planner needs to know of a tree."""

    record: Installed
    decision: Decision
    platforms: tuple[str, ...]
    claims: tuple[Claim, ...]
    unvaulted: VaultState | None = None
    cautions: tuple[str, ...] = ()  # why the target's agent would drop it
    gaps: tuple[str, ...] = ()
    licence: str | None = None

    def runs_on(self, platform: str) -> bool:
        """`platform` is as `sys.platform` gives it."""
        prefixes = tuple(_PLATFORM_PREFIXES.get(name, name) for name in self.platforms)
        return not prefixes or platform.startswith(prefixes)


class Unavailable(NamedTuple):
    """A tree whose content could not be had."""

    fault: Fault
    hold: str | None  # the code of its hold, or None when trying again may work
