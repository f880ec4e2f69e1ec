"""The bar on a terminal: what the command is doing, and a line for each loop that is running."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.spinner import Spinner
from rich.table import Column
from rich.text import Text

from reconciler.model.progress import listening
from reconciler.model.text import printable

_BAR_WIDTH = 20
_REDRAWS_PER_SECOND = 10


@contextmanager
def showing_bar(message: str, console: Console) -> Iterator[None]:
    bar = Bar(message, console)
    try:
        bar.start()
        with listening(bar):
            yield
    finally:
        bar.stop()


class Bar:
    def __init__(self, message: str, console: Console) -> None:
        self._console = console
        self._heading = Spinner("dots", Text(printable(message)), style="status.spinner")
        self._loops = Progress(
            TextColumn("  {task.description}", markup=False),
            BarColumn(_BAR_WIDTH),
            MofNCompleteColumn(table_column=Column(no_wrap=True)),
            TextColumn("{task.fields[name]}", markup=False, table_column=Column(no_wrap=True, ratio=1)),
            console=console,
            expand=True,
        )
        self._live = self._new_live()

    def _new_live(self) -> Live:
        return Live(
            Group(self._heading, self._loops),
            console=self._console,
            refresh_per_second=_REDRAWS_PER_SECOND,
            transient=True,
            redirect_stdout=False,
        )

    def start(self) -> None:
        self._live.start(refresh=True)

    def stop(self) -> None:
        self._live.stop()

    @contextmanager
    def phase(self, title: str, total: int | None) -> Iterator[Callable[[int, str], None]]:
        task = None

        def announce(done: int, name: str) -> None:
            nonlocal task
            if task is None:  # so that an empty loop shows nothing
                task = self._loops.add_task(title, total=total, name=printable(name))
                self._live.refresh()
            self._loops.update(task, completed=done, name=printable(name))

        try:
            yield announce
        finally:
            if task is not None:
                self._loops.remove_task(task)

    @contextmanager
    def silenced(self) -> Iterator[None]:
        self.stop()
        try:
            yield
        finally:
            self._live = self._new_live()  # the old one would first erase as many lines as it last drew
            self.start()
