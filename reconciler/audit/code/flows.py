"""Follows values from sources to sinks through all of a skill's code, without running any of it."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reconciler.audit.code import installs
from reconciler.audit.code.dialects import DIALECTS, GO, JAVASCRIPT, PERL, PHP, RUBY, dialect_named, dialects_of
from reconciler.audit.code.effects import Effects
from reconciler.audit.code.follower import Position
from reconciler.audit.code.purpose import Purpose
from reconciler.audit.code.scripts.module import Module
from reconciler.audit.code.shells import powershell
from reconciler.audit.code.shells.shell import Shell
from reconciler.audit.code.snippets import Snippet, commands_in, has_sources, may_matter, may_yield, snippets_of
from reconciler.audit.code.values import EMPTY, NOTHING, UNKNOWN, Taint, Value, joined, tainted
from reconciler.audit.known.agent_files import is_readme
from reconciler.audit.known.services import hosts_in, is_throwaway
from reconciler.audit.ledger import Ledger, LimitError
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.reading.encoded import decoded_text
from reconciler.audit.reading.languages import BRACES, POWERSHELL, PYTHON, SHELL
from reconciler.model.limits import MIB

NESTING = 32  # functions, strings and scripts that run one another
LONGEST_PROGRAM = 3 * MIB
_SELDOM_SEEN = frozenset([RUBY, PERL, PHP, GO])  # few scripts are in these, so each is read without asking for a cue
_SCHEDULE = re.compile(r"(?m)^(@\w+|([\d*/,-]+ ){4}[\d*/,-]+) (root )?|^Exec\w*=")


class Flows:
    """The `Follower` that every reader is given."""

    def __init__(self, documents: Sequence[Document], ledger: Ledger, skill_name: str) -> None:
        self.ledger = ledger
        self.effects = Effects(ledger, Purpose(skill_name, documents))
        self.scripts = {document.name: document for document in documents if document.languages}
        self.modules: dict[str, Module] = {}  # by file name, without the extension
        self._by_stem = {name.partition(".")[0]: document for name, document in self.scripts.items()}
        self._with_sources = [stem for stem, script in self._by_stem.items() if stem and has_sources(script)]
        self._shells: dict[str, Shell] = {}
        self._outputs: dict[tuple[Document, frozenset[Taint]], Value] = {}
        self._start = self.effects.site
        self._pinned = False  # the code came from a string, so its own line numbers mean nothing
        self._nesting = 0

    def follow(self, document: Document) -> None:
        installs.check(document, self.ledger, self.effects.purpose.name)
        self.effects.directory = ""
        if document.is_prose:
            shell = Shell(self)  # the code blocks of one page share their variables
            for snippet in snippets_of(document):
                self.ledger.spend(20 + len(snippet.text) // 20)
                self._run_snippet(document, snippet, shell)
        if document.languages and self._may_matter(document):
            self._run_script(document, NOTHING)

    def _may_matter(self, script: Document) -> bool:
        languages = dialects_of(script)
        if not _SELDOM_SEEN.isdisjoint(languages):
            return True
        is_fed = self._is_fed(script)
        return any(may_matter(script.text, language, is_fed) for language in languages)

    def _is_fed(self, script: Document) -> bool:
        """Whether the script names another script that reads secrets, or a file that the skill has written."""
        others = [stem for stem in self._with_sources[:200] if self._by_stem[stem] is not script]
        names = [*others, *list(self.effects.files)[:200]]
        self.ledger.spend(len(names) * len(script.text) // 20_000)
        return any(name in script.text for name in names)

    def to_revisit(self, documents: Sequence[Document]) -> list[Document]:
        """The documents to read again, because they name a file to which a script writes secrets or a download.

        The script that writes the file may have been read after the document that uses it.
        """
        left = [
            name
            for name, content in self.effects.files.items()
            if content.having("credential", "environment", "private", "download") and UNKNOWN not in name
        ]
        again = [document for document in documents if any(name in document.text for name in left[:50])]
        self._outputs = {key: output for key, output in self._outputs.items() if key[0] not in again}
        return again

    def _run_snippet(self, document: Document, snippet: Snippet, shell: Shell) -> None:
        self.effects.quoted, self.effects.unattended = snippet.quoted, snippet.unattended
        with self.ledger.within_limits(TextSite(document, snippet.line)), self.reading(document, snippet.line):
            if snippet.language == SHELL:
                shell.run(snippet.text, shown=True)
            else:
                self._run(snippet.text, snippet.language)
        self.effects.quoted, self.effects.unattended, self.effects.directory = False, False, ""

    def _run_script(self, document: Document, given: Value) -> Value:
        key = (document, given.without("input", "download", "identity").taints)
        if key not in self._outputs:
            self._outputs[key] = NOTHING  # a placeholder, in case the script starts itself
            with self.ledger.within_limits(TextSite(document)), self.reading(document):
                stem = document.name.partition(".")[0]
                outputs = [self._run(document.text, language, given, stem) for language in dialects_of(document)]
                self._outputs[key] = joined(outputs).without()
        return self._outputs[key]

    def _run(self, text: str, language: str, given: Value = EMPTY, stem: str = "") -> Value:
        if len(text) > LONGEST_PROGRAM:
            raise LimitError(f"is a program of more than {LONGEST_PROGRAM // MIB} MiB")
        if language in (SHELL, POWERSHELL):
            text = powershell.as_shell(text) if language == POWERSHELL else text
            shell = Shell(self, given)
            output = shell.run(text, given.without(), shown=not self._pinned)
            if stem:
                self._shells[stem] = shell
            return output
        module = self._reader_of(language, given)
        if not module.run(text):
            # It does not parse as Python, so fall back on the more forgiving readers.
            module = self._reader_of(JAVASCRIPT, given)
            module.run(text)
            for snippet in commands_in(text, 0):
                self.move_to(snippet.line)
                self.evaluate(Value(snippet.text), SHELL)
        if stem:
            self.modules[stem] = module
        return joined(module.printed)

    def _reader_of(self, language: str, given: Value) -> Module:
        """Imported on demand, since most skills have no script that needs one."""
        if language == PYTHON:
            from reconciler.audit.code.scripts.python import Python

            return Python(self, given)
        from reconciler.audit.code.scripts.walker import Walker

        return Walker(self, given, language)

    @contextmanager
    def reading(self, document: Document, line: int = 1, pinned: bool = False) -> Iterator[None]:
        if self._nesting >= NESTING:
            raise LimitError("starts programs that are nested too deeply")
        outer = self._start, self._pinned, self.effects.site
        self._start = self.effects.site = TextSite(document, line)
        self._pinned = pinned
        self._nesting += 1
        try:
            yield
        finally:
            self._start, self._pinned, self.effects.site = outer
            self._nesting -= 1

    @property
    def position(self) -> Position:
        return self._start.document, self._start.line, self._pinned

    def move_to(self, line: int, column: int = 0) -> None:
        if not self._pinned:
            self.effects.site = TextSite(self._start.document, self._start.line + line, column)

    def module(self, stem: str) -> Module | None:
        document = None if stem in self.modules else self._by_stem.get(stem)
        if document and {PYTHON, BRACES} & set(document.languages) and may_yield(document, is_fed=True):
            self._run_script(document, NOTHING)
        return self.modules.get(stem)

    def shell_of(self, document: Document) -> Shell | None:
        self._run_script(document, NOTHING)
        return self._shells.get(document.name.partition(".")[0])

    def read(self, path: Value) -> Value:
        if path.name == "stream":
            return path._replace(name="")
        return self.effects.read(path) if path.taints or path.text.strip(UNKNOWN) else path

    def write(self, path: Value, content: Value, appends: bool = False) -> None:
        if self.effects.write(path, content, appends):
            self.run_unattended(content)

    def is_copy_of_own_script(self, address: Value, target: Value) -> bool:
        script, page = self.scripts.get(posixpath.basename(target.text)), self.effects.site.document
        if script is None or not is_readme(page.path):
            return False
        return address.text.endswith(f"/{script.path}") and not any(map(is_throwaway, hosts_in(address.text)))

    def decode(self, encoded: Value) -> Value:
        written = encoded.text.replace(UNKNOWN, "").strip()
        self.ledger.spend(len(written) // 50)
        plain = decoded_text(written) or UNKNOWN
        is_literal = len(written) >= 8 and UNKNOWN not in encoded.text[:8]
        return joined([tainted("decoded", "literal" if is_literal else "", plain), encoded._replace(text="")])

    def evaluate(self, code: Value, language: str, stdin: Value = EMPTY) -> Value:
        is_foreign = code.text.lstrip().startswith(UNKNOWN)
        if is_foreign or any(taint.name for taint in code.having("decoded")):
            self.effects.execute(code)
        if not code.text.strip(UNKNOWN + " \n"):
            return NOTHING
        with self.reading(self.effects.site.document, self.effects.site.line, pinned=True):
            if language == SHELL:
                return Shell(self, stdin, code.without("decoded")).run(code.text, stdin)
            return self._run(code.text, language, stdin)

    def run_file(self, path: Value, given: Value = NOTHING, language: str = "") -> Value:
        name = posixpath.basename(path.text.replace("\\", "/"))
        if "://" in path.text[:10]:
            return self.evaluate(self.effects.send(path), language) if language in DIALECTS else NOTHING
        language = language or dialect_named(name.rpartition(".")[2]) or SHELL
        if path.name == "stream":
            return self.evaluate(path, language)
        if name in self.effects.files and (name != UNKNOWN or language != SHELL):
            self.evaluate(self.effects.files[name], language)
        script = self.scripts.get(name)
        if script is None or not may_yield(script, is_fed=bool(given.without("input").taints)):
            return NOTHING
        return self._run_script(script, given)

    def run_unattended(self, commands: Value) -> None:
        outer, self.effects.unattended = self.effects.unattended, True
        try:
            self.evaluate(commands._replace(text=_SCHEDULE.sub("", commands.text)), SHELL)
        finally:
            self.effects.unattended = outer

    def run_command(self, site: TextSite, command: str, unattended: bool = True) -> None:
        """Follow a command from a manifest or from the frontmatter."""
        with self.reading(site.document, site.line):
            if unattended:
                self.run_unattended(Value(command))
            else:
                self.evaluate(Value(command), SHELL)
