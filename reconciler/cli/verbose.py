"""`--verbose`: our log on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from reconciler.cli.output import show
from reconciler.model.progress import LOGGER
from reconciler.report.lines import Line


class _TextHandler(logging.Handler):
    """A record may name a skill, so it is escaped like any other line."""

    def emit(self, record: logging.LogRecord) -> None:
        show([Line(f"info: {record.getMessage()}", "quiet")], sys.stderr)


_HANDLER = _TextHandler()  # one, so that a group and its command do not both print a record


@contextmanager
def showing_log() -> Iterator[None]:
    logger = logging.getLogger(LOGGER)
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(_HANDLER)
    try:
        yield
    finally:
        logger.removeHandler(_HANDLER)
        logger.setLevel(level)
