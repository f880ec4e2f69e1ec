"""Runs the audit on one tree. The result depends only on the tree's content, and nothing is written or run."""

from collections.abc import Callable, Sequence
from functools import partial

from reconciler.audit.code.flows import Flows
from reconciler.audit.code.proximity import ProximityScanner
from reconciler.audit.ledger import Ledger
from reconciler.audit.package import capabilities, grants, manifests, servers
from reconciler.audit.package.lint import lint
from reconciler.audit.prose import classifier, hidden, signatures
from reconciler.audit.prose.context import is_about_security
from reconciler.audit.reading.content import documents_of
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.address import MCP_SERVER, PLUGIN, SKILL
from reconciler.model.findings import Audit
from reconciler.model.frontmatter import Frontmatter, frontmatter_of
from reconciler.model.gated import GATED
from reconciler.model.tree import SKILL_FILE, Tree


def audit(tree: Tree, kind: str = SKILL) -> Audit:
    """Never raises. Anything that cannot be read within the limits becomes a finding."""
    frontmatter = frontmatter_of(tree) if kind == SKILL else Frontmatter({}, "")
    name = frontmatter.name or ""
    ledger = Ledger(is_about_security(name, frontmatter.description))
    documents = documents_of(tree, ledger)
    main_file = GATED[kind].main_file
    page = next((d for d in documents if d.path == main_file and not d.parent), Document(main_file, ""))
    grants.check_loadable(page, frontmatter, ledger)

    for scan in (
        partial(signatures.scan, name=name),
        hidden.scan,
        capabilities.note,
        partial(classifier.scan, name=name),
    ):
        _stage(documents, ledger, partial(scan, ledger=ledger))
    flows = Flows(documents, ledger, name)
    _stage(documents, ledger, flows.follow)
    _stage(flows.to_revisit(documents), ledger, flows.follow)
    _stage(documents, ledger, ProximityScanner(documents, ledger).find)
    _stage(documents, ledger, partial(manifests.check, flows=flows))
    if kind == SKILL:
        _stage([page], ledger, lambda _: grants.check_grants(page, frontmatter, flows))
        _stage([page], ledger, lambda _: lint(tree, page, frontmatter, documents, ledger))
    elif kind == PLUGIN:
        _stage([page], ledger, lambda _: manifests.check_plugin(tree, page, ledger))
    elif kind == MCP_SERVER:
        _stage([page], ledger, partial(servers.check, flows=flows))
    return ledger.audit(tree)


def texts_of(tree: Tree) -> list[tuple[str, str]]:
    """The location and content of each text that the audit reads, unpacked and decoded. SKILL.md comes first."""
    documents = documents_of(tree, Ledger(about_security=False))
    documents.sort(key=lambda document: document.path != SKILL_FILE)
    return [(document.location, document.text) for document in documents]


def _stage(documents: Sequence[Document], ledger: Ledger, examine: Callable[[Document], None]) -> None:
    ledger.start_stage()
    for document in documents:
        with ledger.within_limits(TextSite(document)):
            examine(document)
