"""`--report`: sending a host's report when it has changed, and once an hour when it has not."""

import contextlib
import os
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.app.host_report import host_report
from reconciler.fleet.places import check_place, is_repository, open_place
from reconciler.fleet.record import TOO_LARGE, encode_report
from reconciler.fleet.reporter import Reporter, instance_of, report_key, reporter_of, write_reporter
from reconciler.fleet.view import HostReport
from reconciler.hermes.home import Home
from reconciler.model import limits
from reconciler.model.errors import Fault, InputError, ReconcilerError, disk_fault
from reconciler.storage.cache import cache_root, key_of, recall, remember
from reconciler.storage.codec import decoded, encoded
from reconciler.storage.files import real
from reconciler.storage.locks import locked

__all__ = ["check_place", "send_report"]

HEARTBEAT_SECONDS = 3600
_LOCK_SECONDS = 15


class Receipt(NamedTuple):
    """Of the last report that was sent. It is in the cache, so that a heartbeat changes no file of the home."""

    content: str  # a key of the place, and of the report without its times
    sent_at: float


def send_report(home: Home, place: str, *, offline: bool) -> tuple[Fault, ...]:
    """Why the report could not be sent, if it was due. The next call then tries again."""
    if offline and is_repository(place):
        return ()
    receipt_file = cache_root() / "attempts" / key_of(str(real(home.root)), "report")
    try:
        with _one_sender(receipt_file.with_suffix(".lock")):
            _send_if_due(home, place, receipt_file)
    except ReconcilerError as error:
        faults = error.faults
    except OSError as error:
        faults = (disk_fault(error),)
    else:
        return ()
    return tuple(Fault("report", f"the report was not sent: {fault}", fault.remedy) for fault in faults)


def _one_sender(lock_file: Path) -> contextlib.ExitStack:
    """So that an older report never replaces a newer one. A cache that cannot be written stops no report."""
    stack = contextlib.ExitStack()
    with contextlib.suppress(OSError):
        stack.enter_context(locked(lock_file, "this home's report", _LOCK_SECONDS))
    return stack


def _send_if_due(home: Home, place: str, receipt_file: Path) -> None:
    report = host_report(home)
    reporter = reporter_of(home.store, report.host)
    report = report._replace(instance=instance_of(home.store, reporter))
    receipt = Receipt(content=key_of(place, repr(report._replace(last_attempt=None))), sent_at=time.time())
    last = recall(receipt_file, partial(decoded, Receipt))
    if last and last.content == receipt.content and 0 <= receipt.sent_at - last.sent_at < HEARTBEAT_SECONDS:
        return
    with contextlib.suppress(OSError):
        receipt_file.unlink()  # a push that fails may have arrived all the same
    _send(home, place, report._replace(sent_at=receipt.sent_at), reporter)
    remember(receipt_file, encoded(receipt))


def _send(home: Home, place: str, report: HostReport, reporter: Reporter) -> None:
    from reconciler.fleet.masking import masked_report

    report = masked_report(report, [os.environ, home.saved_variables()])
    content = encode_report(report)
    if len(content) > limits.REPORT_BYTES:
        raise InputError("limit", TOO_LARGE, "See with `reconcile status` what this host has so much of.")
    reports, key = open_place(place), report_key(report.host, report.instance)
    reports.write(key, content)
    key_before_renaming = report_key(reporter.host, report.instance)
    if key_before_renaming != key:
        with contextlib.suppress(ReconcilerError, OSError):  # it then shows as a silent host
            reports.delete([key_before_renaming])
        write_reporter(home.store, reporter._replace(host=report.host))
