"""Checks of Hermes's own files, and of the skills as Hermes will find them."""

from collections.abc import Iterator

from reconciler.app.doctor.checks import Result, ok, problem, warning
from reconciler.app.doctor.records import APPLY
from reconciler.app.status import status
from reconciler.hermes import config
from reconciler.hermes.home import Home
from reconciler.host.inventory import read_inventory
from reconciler.host.revoked_copies import is_revoked_copy
from reconciler.host.targets import recorded_targets
from reconciler.model.address import HOME
from reconciler.model.names import Claim
from reconciler.model.text import count, some
from reconciler.plan.changes import address_of
from reconciler.plan.target import SurveyRequest
from reconciler.targets.hermes import curator, hub, survey
from reconciler.targets.registry import home_target


def drift(home: Home) -> Iterator[Result]:
    found = status(home.root)
    drifted = [f"{d.kind} {d.address.label} ({d.state})" for d in found.drift if (d.target, d.kind) != (HOME, "pin")]
    if drifted:
        yield warning(f"{some(drifted)} drifted", f"Keep an edit with `reconcile capture NAME`. {APPLY}")
    elif found.errors:
        yield warning(f"could not check all that we own: {some(found.errors, 2)}", "Correct that first.")
    else:
        yield ok("all that we own is as it was applied")


def revocations(home: Home) -> Iterator[Result]:
    found = status(home.root)
    holds = list(filter(is_revoked_copy, found.held))
    yield from (problem("held", f"'{address_of(hold).full_name}' is {hold.reason}", hold.remedy) for hold in holds)
    if found.errors:
        yield warning(f"could not look everywhere: {some(found.errors, 2)}", "Correct that first.")
    elif not holds:
        yield ok("nothing revoked is on this host")


def curator_pins(home: Home) -> Iterator[Result]:
    usage, names = curator.read_usage(home), sorted(read_inventory(home.store).skills)
    if usage is None:
        remedy = f"{APPLY} It rescues the file, and writes our pins again."
        yield problem("degraded", f"{curator.usage_file(home)} is corrupt, so no skill is pinned", remedy)
    elif loose := [name for name in names if not curator.is_pinned(usage.get(name))]:
        yield warning(f"no pin keeps the Curator from {some(loose)}", APPLY)
    else:
        yield ok(f".usage.json is sound, with {count(len(names), 'pin')} of ours")


def configuration(home: Home) -> Iterator[Result]:
    settings = config.read_config(home)
    section = settings.get("skills")
    if isinstance(section, dict) and section.get("inline_shell"):
        message = "skills.inline_shell is on: loading a skill runs its !`commands`, outside any sandbox"
        yield warning(message, f"Set it to false in {home.config}.")
    else:
        yield ok("config.yaml can be read, and skills.inline_shell is off")
    ours = read_inventory(home.store).skills.keys()
    if disabled := sorted(config.disabled_in(settings) & ours):
        yield warning(f"Hermes will not load {some(disabled)}", f"Edit skills.disabled in {home.config}.")
    for platform, skills in config.disabled_by_platform(settings).items():
        if disabled := sorted(skills & ours):
            remedy = f"Edit skills.platform_disabled in {home.config}."
            yield warning(f"Hermes will not load {some(disabled)} on the platform {platform}", remedy)
    if hub.read_hub(home) is None:
        message = f"{hub.lock_file(home)} is corrupt, so the hub's skills cannot be told from others"
        yield warning(message, "Correct or restore it.")


def profile(home: Home) -> Iterator[Result]:
    active, targets = survey.active_profile(home), recorded_targets(home.store, read_inventory(home.store))
    if active is None:
        yield ok("the hermes command follows this home")
    elif active in (target.root for target in targets.values()):
        yield ok(f"the hermes command follows the profile '{active.name}', which is a target")
    else:
        remedy = f"To manage that one, declare it under `targets` or use --home {active}"
        yield warning(f"the hermes command follows the profile '{active.name}', and not this home", remedy)


def names(home: Home) -> Iterator[Result]:
    config.read_config(home)  # without it, the external directories are not known
    claims = survey.survey(home_target(home.root), SurveyRequest(ours=(), names={}, roots=())).claims
    by_name: dict[str, list[Claim]] = {}
    for claim in claims:
        if not claim.legacy:
            by_name.setdefault(claim.name, []).append(claim)
    ambiguous = {n: c for n, c in by_name.items() if len(c) > 1 and any(claim.is_skill for claim in c)}
    ours = read_inventory(home.store).skills
    for name, rivals in sorted(ambiguous.items()):
        message = f"Hermes cannot load '{name}': {some(sorted(claim.path for claim in rivals))} all claim it"
        remedy = "Rename or move all but one."
        yield problem("held", message, remedy) if name in ours else warning(message, remedy)
    if not ambiguous:
        yield ok("no skill's name is ambiguous to Hermes")
