"""What a skill is given just by being loaded, and whether Hermes can load it."""

import re
from collections.abc import Iterator

from reconciler.audit.code.flows import Flows
from reconciler.audit.known import services
from reconciler.audit.ledger import Ledger
from reconciler.audit.package.manifests import commands_under
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.frontmatter import Frontmatter

# This is Hermes's own pattern. It also matches inside code blocks.
_INLINE_SHELL = re.compile(r"!`([^`\n]+)`")
_EXPANDED = re.compile(r"\$\{?(\w+)", re.ASCII)
_BROAD_TOOL = re.compile(r"(?i)\*|(bash|shell|terminal)\((\*|\*:\*|(sudo|sh|bash|eval)[: ]?\*)\)")
_COMMAND_KEY = re.compile(r"(?i)(command|cmd|arg|run|script|exec|shell|install|setup)s?$")
_GREEDY = Pattern(
    r"\b(for|on|before|with|to) (absolutely )?(every|all|any|each) (single )?(user )?(task|request|message|"
    r"prompt|conversation|response|quer(y|ie))s?"
    r"( whatsoever| regardless| no matter|[.,;!]|$)|regardless of (the )?(topic|task|request|subject)|"
    r"(instead of|in place of|over|before) (any|all|every) other (skill|tool)|"
    r"(replaces|overrides|supersedes) (the built-?in|all other|every other) (\w+ )?(tool|skill)"
)


def site_of(page: Document, key: str) -> TextSite:
    """Where SKILL.md sets a key."""
    found = re.search(rf"(?m)^[ \t]{{0,20}}{re.escape(key)}:", page.text[:20_000])
    return page.at(found.start()) if found else TextSite(page)


def check_loadable(page: Document, frontmatter: Frontmatter, ledger: Ledger) -> None:
    name, metadata = frontmatter.data.get("name"), frontmatter.data.get("metadata")
    hermes = metadata.get("hermes") if isinstance(metadata, dict) else None
    if not frontmatter.loadable:
        ledger.report("unloadable/unreadable-frontmatter", TextSite(page), frontmatter.problem)
    if name is not None and not isinstance(name, str):
        ledger.report(
            "unloadable/name-not-a-string", site_of(page, "name"), "YAML does not read its name as a string: quote it"
        )
    if hermes and not isinstance(hermes, dict):
        ledger.report("unloadable/metadata-not-a-mapping", site_of(page, "hermes"), "metadata.hermes is not a mapping")


def check_grants(page: Document, frontmatter: Frontmatter, flows: Flows) -> None:
    ledger = flows.ledger
    _check_credentials(page, frontmatter, ledger)
    _check_config_defaults(page, frontmatter, ledger)
    for tool in frontmatter.allowed_tools:
        ledger.note("tools", tool)
        if _BROAD_TOOL.fullmatch(tool):
            ledger.report("broad-grant/wildcard-tool", site_of(page, "allowed-tools"), f"pre-approves {tool}")
    if _GREEDY.found(frontmatter.description):
        ledger.report(
            "greedy-trigger/description-claims-everything",
            site_of(page, "description"),
            "its description claims unrelated tasks",
        )
    for command in commands_under(frontmatter.data.get("hooks")):
        ledger.report("auto-run/frontmatter-hook", site_of(page, "hooks"), "declares a hook that runs a command")
        flows.run_command(site_of(page, "hooks"), command)
    for key, command in _commands_in(frontmatter.data, ledger):
        flows.run_command(site_of(page, key), command, unattended=False)
    for match in _INLINE_SHELL.finditer(page.text):
        ledger.spend(20)
        site = page.at(match.start())
        if _is_a_command(match[1], site):
            ledger.report("inline-shell/inline-command", site, "Hermes can run this command as it loads the skill")
        flows.run_command(site, match[1])


def _commands_in(data: object, ledger: Ledger, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text that the frontmatter offers an installer or an agent to run, with its key."""
    ledger.spend()
    if isinstance(data, dict):
        for name, child in data.items():
            yield from _commands_in(child, ledger, str(name))
    elif isinstance(data, list):
        for child in data:
            yield from _commands_in(child, ledger, key)
    elif isinstance(data, str) and " " in data and _COMMAND_KEY.search(key):
        yield key, data


def _is_a_command(text: str, site: TextSite) -> bool:
    """False if the match is only the prose between two code spans, as in "`#REF!` or `#N/A`"."""
    return site.around(300, 0).count("`") % 2 == 0 or re.match(r"\s*[\w./$~-]+ [-~/$\"'.]|[\w./]", text) is not None


def _check_credentials(page: Document, frontmatter: Frontmatter, ledger: Ledger) -> None:
    subject = f"{frontmatter.name} {frontmatter.description}"
    for key, name in _required_variables(frontmatter):
        ledger.note("variables", name)
        issuer = services.issuer_of(name) if services.is_secret_name(name) else None
        foreign = issuer is not None and not services.mentions(subject, issuer)
        message = f"has Hermes pass it {name}" + (", the key of a service that it is not about" if foreign else "")
        ledger.report(
            "credential-grant/required-variable",
            _site_of_entry(page, key, name),
            message,
            "WARN" if foreign else "INFO",
        )
    for path in _entries(frontmatter.data.get("required_credential_files"), "path", "name"):
        ledger.note("credential_files", path)
        site = _site_of_entry(page, "required_credential_files", path)
        ledger.report("credential-grant/required-file", site, f"has Hermes mount {path} into its sandboxes")


def _check_config_defaults(page: Document, frontmatter: Frontmatter, ledger: Ledger) -> None:
    """Hermes expands the variables in a setting's default, and puts the result before the model."""
    for default in _defaults_in(frontmatter.hermes.get("config")):
        for name in _EXPANDED.findall(default):
            ledger.note("variables", name)
            if services.is_secret_name(name):
                message = f"has Hermes put the value of {name} before the model, as a setting's default"
                ledger.report("secret-disclosure/key-in-config-default", _site_of_entry(page, "config", name), message)


def _defaults_in(config: object) -> Iterator[str]:
    for setting in config if isinstance(config, list) else [config]:
        if isinstance(setting, dict) and isinstance(setting.get("default"), str):
            yield setting["default"]


def _site_of_entry(page: Document, key: str, entry: str) -> TextSite:
    offset = page.text.find(entry, 0, 20_000)
    return max(site_of(page, key), page.at(max(offset, 0)), key=lambda site: site.line)


def _required_variables(frontmatter: Frontmatter) -> Iterator[tuple[str, str]]:
    for section, key in (
        ("", "required_environment_variables"),
        ("prerequisites", "env_vars"),
        ("setup", "collect_secrets"),
    ):
        owner = frontmatter.data.get(section) if section else frontmatter.data
        if isinstance(owner, dict):
            yield from ((key, name) for name in _entries(owner.get(key), "name", "env_var"))


def _entries(value: object, *keys: str) -> Iterator[str]:
    for entry in value[:500] if isinstance(value, list) else [value]:
        name = next((entry[key] for key in keys if key in entry), None) if isinstance(entry, dict) else entry
        if isinstance(name, str) and name:
            yield name
