"""A Hermes plugin: a directory of Python that Hermes imports into its own process."""

from functools import partial

from reconciler.kinds.plugin.survey import plugins_root, survey
from reconciler.kinds.trust import resource_changes
from reconciler.model.address import PLUGIN
from reconciler.model.inventory import Installed
from reconciler.model.spec import Desired, Resource
from reconciler.plan.candidates import Candidate, Examined, plain_candidate
from reconciler.plan.kind import About, TreeKind
from reconciler.plan.target import Target


def _recorded(record: Installed, examined: Examined, desired: Desired, _target: Target) -> Candidate:
    candidate = plain_candidate(Resource(record.name), examined, desired)
    return candidate._replace(record=record._replace(tier=examined.decision.tier.name))


PLUGINS = TreeKind(
    about=About(name=PLUGIN, heading="Plugins", section="plugins", agents=["hermes"], needs_restart=True),
    root=plugins_root,
    candidate=lambda plugin, examined, desired, _target: plain_candidate(plugin, examined, desired),
    candidate_again=_recorded,
    project=lambda _record, tree, _target: tree,
    survey=survey,
    trust_changes=partial(resource_changes, PLUGIN),
)
