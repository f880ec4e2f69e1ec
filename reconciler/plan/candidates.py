"""Content on its way to the planner: fetched, inspected, gated, and at last a candidate without its bytes."""

import codecs
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from reconciler.model.address import MCP_SERVER, SKILL
from reconciler.model.errors import Fault
from reconciler.model.findings import Audit, Finding, Verdict, worst
from reconciler.model.frontmatter import Frontmatter, frontmatter_of
from reconciler.model.gated import kind_of, main_file_of
from reconciler.model.inventory import Admission, Installed
from reconciler.model.lock import Pin
from reconciler.model.names import Claim
from reconciler.model.own_names import own_name, own_version
from reconciler.model.server import is_builtin_summary
from reconciler.model.settings import Setting, settings_of
from reconciler.model.spec import Approval, Desired, Resource
from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.plan.gaps import files_above, gaps_in, own_licence, required_variables
from reconciler.plan.gate import Decision, Subject

VaultState = Literal["missing", "damaged", "other_origin"]

_PLATFORM_PREFIXES = {"macos": "darwin", "windows": "win32"}


class Inspection(NamedTuple):
    """What a tree says of itself. It depends on the tree alone, so it can be cached by digest."""

    audit: Audit
    name: str | None
    platforms: tuple[str, ...] = ()
    settings: Mapping[str, Setting] = {}  # without their defaults, which may be any YAML
    description_length: int = 0
    frontmatter_problem: str = ""
    has_byte_order_mark: bool = False
    gaps: tuple[str, ...] = ()
    files_above: tuple[str, ...] = ()  # its directory, that it refers to
    variables: tuple[str, ...] = ()  # that it requires
    licence: str | None = None
    version: str | None = None
    added: tuple[Finding, ...] = ()  # by the desired state's own rules. The lock's verdict leaves them out

    @property
    def whole_audit(self) -> Audit:
        return self.audit._replace(findings=(*self.added, *self.audit.findings))


def inspection_of(tree: Tree, audit: Audit, kind: str = SKILL) -> Inspection:
    if kind != SKILL:
        licence = own_licence(tree, Frontmatter({}, ""))
        return Inspection(audit=audit, name=own_name(kind, tree).name, licence=licence, version=own_version(kind, tree))
    frontmatter, file = frontmatter_of(tree), tree.get(SKILL_FILE)
    return Inspection(
        audit=audit,
        name=frontmatter.name,
        platforms=frontmatter.platforms,
        settings={key: setting._replace(default=None) for key, setting in settings_of(frontmatter).items()},
        description_length=len(frontmatter.description),
        frontmatter_problem=frontmatter.problem,
        has_byte_order_mark=file is not None and file.data.startswith(codecs.BOM_UTF8),
        gaps=(*gaps_in(tree), *map(str, audit.unread_in_silence)),
        files_above=files_above(tree, frontmatter, audit),
        variables=required_variables(frontmatter),
        licence=own_licence(tree, frontmatter),
        version=own_version(kind, tree),
    )


class Content(NamedTuple):
    """A tree that asks to be let in under a name."""

    name: str  # in full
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
            audit=inspection.whole_audit,
            llm_verdict=worst([self.llm_verdict, self.pin.llm_verdict if self.pin else None]),
            earlier_approval=self.earlier_approval,
            is_builtin=self._is_builtin(),
        )

    def _is_builtin(self) -> bool:
        if self.pin or kind_of(self.name) != MCP_SERVER:
            return False
        summary = self.tree.get(main_file_of(self.name))
        return summary is not None and is_builtin_summary(summary.data)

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


def plain_candidate(resource: Resource, examined: Examined, desired: Desired) -> Candidate:
    """For content that is taken as it is, with no sandbox and no settings."""
    content, inspection, decision = examined
    approval, tree = desired.approvals.get(resource.name), content.tree
    record = Installed(
        name=resource.name,
        folder=resource.folder,
        digest=tree.digest,
        files=tree.listing,
        projection=tree.digest,
        pin=content.pin,
        tier=decision.tier.name,
        approval=approval if approval and approval.digest == tree.digest else None,
    )
    return Candidate(
        record=record,
        decision=decision,
        platforms=(),
        claims=(),
        unvaulted=content.unvaulted,
        gaps=tuple(f"left out, as {why}: {path}" for path, why in tree.left_out.items()),
        licence=inspection.licence or tree.outer_licence,
    )


class GatedValue(NamedTuple):
    """All that the planner needs to know of a value that meets the gate, on one target."""

    value: Any
    admission: Admission
    decision: Decision
    cautions: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()


class Unavailable(NamedTuple):
    """A tree whose content could not be had."""

    fault: Fault
    hold: str | None  # the code of its hold, or None when trying again may work
