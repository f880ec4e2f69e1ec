"""A shell that runs a container's command, and then reports what the kernel counted.

An engine may not say that memory ran out, and none says that a process was refused. The cgroup knows both, but it goes
with the container, so it is read from inside. The report travels as a marked line of standard error.
"""

import os
import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

# An engine may add the host's proxies, whose addresses can hold a password. The command could read the supervisor's.
_PROXIES = ("http_proxy", "https_proxy", "ftp_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "FTP_PROXY", "NO_PROXY")
_LONGEST_REPORT = 200
_REPORT = re.compile(rb" ([01]) (\d+|-) (\d+|max|-) (\d+|-) (\d+|max|-)")
_NO_LIMIT = 2**62  # cgroup v1 has a number above this where v2 has `max`

# $0 is the mark. After the command come only builtins, since no process may be left to start. A shell describes a
# child that a signal killed, and says nothing of `exit 137`; bash does so only outside its POSIX mode and outside a
# substitution, hence the waiter. The trap lets a command signal its own process group.
_SCRIPT = """
exec 3>&1 4>&2 2>/dev/null
waiter='
command set +o posix
trap : HUP INT QUIT TERM USR1 USR2
exec 2>&1
(exec "$@" >&3 2>&4 3>&- 4>&-)
exit $?'
said=$(exec /bin/sh -c "$waiter" sh "$@")
code=$?
report=" 0"
[ -z "$said" ] || report=" 1"
add() {
    found=-
    for file in $2 $3; do
        while read -r key value; do
            if [ -z "$1" ]; then found=$key; elif [ "$key" = "$1" ]; then found=$value; fi
        done <"/sys/fs/cgroup/$file"
    done
    report="$report $found"
}
add oom_kill memory.events memory/memory.oom_control
add "" memory.max memory/memory.limit_in_bytes
add max pids.events pids/pids.events
add "" pids.max pids/pids.max
echo "$0$report" >&4
exit $code
"""


class CgroupCount(NamedTuple):
    events: int | None = None  # processes killed, or refused
    limit: int | None = None
    unlimited: bool = False  # with no `limit` either, the cgroup could not be read


class SupervisorReport(NamedTuple):
    signalled: bool
    memory: CgroupCount
    processes: CgroupCount


class Supervisor:
    """Gives the command for one container, and takes the report out of its standard error."""

    def __init__(self, stderr: Callable[[bytes], None]) -> None:
        self.report: SupervisorReport | None = None
        self._stderr = stderr
        self._mark = b"\x1e" + os.urandom(8).hex().encode()  # no text ends as it begins, so none is held back
        self._held = b""

    def command(self, command: Sequence[str], variables: Collection[str]) -> list[str]:
        """`variables` are those that the command is meant to have."""
        unset = "".join(f"unset {name}; " for name in _PROXIES if name not in variables)
        return ["/bin/sh", "-c", unset + 'exec /bin/sh -c "$@"', "sh", _SCRIPT, self._mark.decode(), *command]

    def write(self, data: bytes) -> None:
        before, mark, rest = (self._held + data).partition(self._mark)
        self._held = b""
        if not mark:
            sizes = (size for size in range(1, len(self._mark)) if before.endswith(self._mark[:size]))
            end = len(before) - max(sizes, default=0)
            self._pass_on(before[:end])
            self._held = before[end:]
            return
        self._pass_on(before)
        line, newline, after = rest.partition(b"\n")
        if not newline and len(line) <= _LONGEST_REPORT:
            self._held = mark + rest
        elif len(line) <= _LONGEST_REPORT and (match := _REPORT.fullmatch(line)):
            self.report = SupervisorReport(match[1] == b"1", _count(match[2], match[3]), _count(match[4], match[5]))
            self._pass_on(after)
        else:
            self._pass_on(mark + rest)

    def flush(self) -> None:
        self._pass_on(self._held)
        self._held = b""

    def _pass_on(self, data: bytes) -> None:
        if data:
            self._stderr(data)


def _count(events: bytes, limit: bytes) -> CgroupCount:
    if limit == b"-":
        return CgroupCount()
    if limit == b"max" or int(limit) > _NO_LIMIT:
        return CgroupCount(unlimited=True)
    return CgroupCount(events=None if events == b"-" else int(events), limit=int(limit))
