"""What a user means by INDEX/NAME, a bare name or a URL. `add` and `show` both ask."""

import os
import posixpath
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from shlex import quote
from typing import Any, NamedTuple

from reconciler.app.asking import is_pattern
from reconciler.app.indexes import index_for
from reconciler.app.pinning import SOURCE_FAILURES, Pinner, at_its_place
from reconciler.desired.edit import desired_after, edited_files
from reconciler.desired.state import State
from reconciler.model.address import SKILL
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.lock import DEFAULT_SOURCE
from reconciler.model.names import folder_name
from reconciler.model.pages import Page, page_at, without_browser_marks
from reconciler.model.spec import Resource
from reconciler.model.tree import SKILL_FILE, parents_of
from reconciler.model.urls import url_problem
from reconciler.sources.catalogue import kind_in
from reconciler.sources.registry import Sources
from reconciler.sources.source import Offers

_TRIAL = "new.skill"
_URL = re.compile(r"[A-Za-z][\w+.-]*://|[\w.-]+@[\w.-]+:")
_WELL_KNOWN = re.compile(r"(?P<url>https?://.+?)/\.well-known(/[^/]+(/(?P<name>[^/]+)(/.*)?)?)?")
_ARCHIVE = re.compile(r"\.(zip|tgz|tar\.gz)$")
_SITE = re.compile(r"[\w-]+(\.[\w-]+)+/[^/]+/[^/]")  # as a browser's address bar shows it


class AddOptions(NamedTuple):
    path: str | None = None
    exclude: Sequence[str] = ()
    ref: str | None = None
    category: str | None = None
    groups: Sequence[str] = ()
    targets: Sequence[str] = ()

    def entry(self, index: str) -> dict[str, Any]:
        return {"index": index, **self.given()}

    def given(self) -> dict[str, Any]:
        fields = self._asdict() | {"path": self.path and posixpath.normpath(self.path)}
        return {key: value if isinstance(value, str) else list(value) for key, value in fields.items() if value}


class Meaning(NamedTuple):
    skills: Sequence[Resource]
    is_pattern: bool = False  # then one that is unusable is skipped, and fails no other
    passed_over: Sequence[str] = ()


def is_folder(identifier: str) -> bool:
    """A directory with no SKILL.md may be a repository."""
    is_path = identifier in (".", "..") or identifier.startswith(("./", "../", "/", "~/"))
    return is_path and not _is_repository(Path(os.path.expanduser(identifier)))


def _is_repository(path: Path) -> bool:
    return not (path / SKILL_FILE).exists() and ((path / ".git").exists() or (path / "objects").is_dir())


class Lookup:
    """`state` grows by an index for each repository that is new to it. Nothing is written."""

    def __init__(self, state: State, sources: Sources, options: AddOptions, command: str) -> None:
        self.state, self.new_indexes = state, dict[str, dict[str, Any]]()
        self._sources, self._options, self._command = sources, options, command
        self.pinner = Pinner(state.desired, sources)

    def find(self, identifier: str) -> Meaning:
        index, _, name = identifier.partition("/")
        if name and index in self.state.desired.indexes:
            return self._in_index(self._template(index, self._options, identifier), name)
        if _URL.match(identifier):
            return self._at_url(identifier)
        if _SITE.match(identifier):
            return self._at_url(f"https://{identifier}")
        if index in ("", ".", "..", "~"):
            return self._at_url(self._from_the_state(identifier))
        question = did_you_mean(index, self.state.desired.indexes) if name else ""
        if question and identifier not in self.state.desired.skills:
            raise InputError("not_found", f"there is no index '{index}'", question)  # and no index is fetched for it
        return self._anywhere(identifier)

    def declared_with(self, entry: dict[str, Any], identifier: str) -> Resource:
        """Declaring a made-up skill checks the options before Git is given any of them."""
        try:
            trial = desired_after(self.state, edited_files(self.state, {("skills", _TRIAL): entry}))
        except InputError as error:
            faults = (Fault(f.code, f.message.replace(f"skills.{_TRIAL}", identifier), f.remedy) for f in error.faults)
            raise InputError.of(faults) from error
        return trial.skills[_TRIAL]

    def _template(self, index: str, options: AddOptions, identifier: str) -> Resource:
        return self.declared_with(options.entry(index), identifier) if any(options) else Resource(_TRIAL, index)

    def _offers(self, template: Resource) -> Offers:
        try:
            return self.pinner.available(template)
        except ReconcilerError as error:
            if error.code not in SOURCE_FAILURES or template.index_name in self.new_indexes:
                raise
            raise at_its_place(error, template, self.state.desired) from error

    def _in_index(self, template: Resource, name: str) -> Meaning:
        if not is_pattern(name):
            is_declared = name in self.state.desired.skills  # then upstream may have dropped it, or be down
            known_as = name if is_declared else _name_among(name, self._offers(template))
            return Meaning([template._replace(name=known_as or name)])
        offers = self._offers(template)
        if name in offers:
            return Meaning([template._replace(name=name)])
        names = sorted(each for each in offers if fnmatchcase(each, name))
        passed_over = self.pinner.passed_over(template)
        if not names:
            remedy = "\n".join(["Check the pattern.", *passed_over[:5]])
            raise InputError("not_found", f"no skill of '{template.index_name}' matches '{name}'", remedy)
        return Meaning(_each(template, names, offers), is_pattern=True, passed_over=passed_over)

    def _at_url(self, url: str) -> Meaning:
        """Every skill there. A skill's own directory means that skill alone."""
        if site := _WELL_KNOWN.fullmatch(without_browser_marks(url)):
            return self._on_site(site["url"] if site["name"] != "index.json" else site[0], site["name"])
        page = page_at(url)
        repository = page.repository if page else without_browser_marks(url)
        index = self._index_of(repository, DEFAULT_SOURCE)
        template = self._on_page(index, page) if page else self._template(index, self._options, repository)
        offers = self._offers(template)
        here = [name for name, copies in offers.items() if copies[0].path == (template.path or ".")]
        names, passed_over = here or sorted(offers), [] if here else self.pinner.passed_over(template)
        if not names:
            remedy = "\n".join([f"A skill is a directory with a {SKILL_FILE}.", *passed_over[:5]])
            raise InputError("not_found", f"there is no skill in {template.path or 'all'} of {repository}", remedy)
        return Meaning(_each(template, names, offers), is_pattern=len(names) > 1, passed_over=passed_over)

    def _on_page(self, index: str, page: Page) -> Resource:
        """The shortest ref that the repository has. Options win over the address."""
        failures = []
        for ref, path in page.readings():
            is_the_indexs = ref in ("HEAD", self.state.desired.indexes[index].ref)
            options = self._options._replace(
                ref=self._options.ref or (None if is_the_indexs else ref), path=self._options.path or path or None
            )
            try:
                template = self._template(index, options, page.repository)
                self._offers(template)
            except InputError as error:
                if error.code not in ("no_ref", "schema"):
                    raise
                failures.append(error)
            else:
                return template
        raise failures[0]

    def _on_site(self, url: str, name: str | None) -> Meaning:
        template = self._template(self._index_of(url, "well-known"), self._options, url)
        return self._in_index(template, _ARCHIVE.sub("", name) if name and name != "index.json" else "*")

    def _index_of(self, url: str, source_type: str) -> str:
        if problem := url_problem(url):
            raise InputError("usage", *problem)
        name, entry = index_for(self.state.desired, url, (), source_type)
        if entry:
            files = {**self.state.files, **edited_files(self.state, {("indexes", name): entry})}
            self.state = self.state._replace(files=files, desired=desired_after(self.state, files))
            self.new_indexes[name], self.pinner = entry, Pinner(self.state.desired, self._sources)
        return name

    def _from_the_state(self, path: str) -> str:
        """An index's relative path starts at the state's directory."""
        if not path.startswith("."):
            return path
        relative = os.path.relpath(path, self.state.base)
        return relative if relative.startswith(".") else f"./{relative}"

    def _anywhere(self, name: str) -> Meaning:
        desired, found, failures = self.state.desired, list[Resource](), list[ReconcilerError]()
        if (skill := desired.skills.get(name)) and skill.index_name:
            return self.find(f"{skill.index_name}/{name}")
        known = set(desired.skills)
        for index in [index for index in desired.indexes.values() if index.url and kind_in(index) == SKILL]:
            template = self._template(index.name, self._options, name)
            try:
                offers = self._offers(template)
            except ReconcilerError as error:
                if not (any(self._options) and error.code in ("no_ref", "not_found")):
                    failures.append(error)
                continue
            known.update(offers)
            if known_as := _name_among(name, offers):
                found.append(template._replace(name=known_as))
        if failures or len(found) != 1:
            raise self._no_single(name, found, failures, sorted(known))
        return Meaning(found)

    def _no_single(
        self, name: str, found: Sequence[Resource], failures: Sequence[ReconcilerError], known: Sequence[str]
    ) -> ReconcilerError:
        identifiers = [quote(f"{skill.index_name}/{skill.name}") for skill in found]
        commands = "\n".join(f"Name its index: reconcile {self._command} {each}" for each in identifiers)
        if failures:
            # The index that failed may have the skill that was meant, so no other is chosen in its place.
            summary = Fault("unchecked", f"not every index could be searched for '{name}'", commands)
            is_outage = all(isinstance(failure, DegradedError) for failure in failures)
            faults = [*(fault for failure in failures for fault in failure.faults), summary]
            return (DegradedError if is_outage else InputError).of(faults)
        if found:
            return InputError("ambiguous", f"several indexes have a skill called '{name}'", commands)
        index, slash, _ = name.partition("/")
        if slash:
            remedy = "Allowlist it under `indexes`, or give a URL. A directory starts with ./"
            return InputError("not_found", f"there is no index '{index}'", remedy)
        remedy = did_you_mean(name, known, "Check the name, give a URL, or search with `reconcile discover`.")
        return InputError("not_found", f"no skill '{name}' is declared or in an index", remedy)


def _name_among(name: str, offers: Offers) -> str | None:
    """`release-notes` also means `Release Notes`."""
    if name in offers:
        return name
    alike = [offered for offered in offers if folder_name(offered) == name]
    return alike[0] if len(alike) == 1 else None


def _each(template: Resource, names: Sequence[str], offers: Offers) -> list[Resource]:
    """The template's path only says where to look. A skill comes before the samples inside it, which would clash."""
    paths = {name: offers[name][0].path for name in names}
    tops = set(paths.values())
    ordered = sorted(names, key=lambda name: not tops.isdisjoint(parents_of(paths[name])))
    return [template._replace(name=name, path=template.path and paths[name]) for name in ordered]
