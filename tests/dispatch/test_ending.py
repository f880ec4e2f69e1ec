"""Why a script ended, in a real container, and the supervisor that finds out."""

import shlex
import subprocess

import pytest

from reconciler.containers.supervisor import Supervisor
from reconciler.dispatch.running.ending import Ending, EndingEvidence, ending_of
from reconciler.dispatch.running.launch import Launch
from reconciler.dispatch.running.sandbox import Streams, run_sandboxed
from reconciler.model.spec import SandboxLimits
from reconciler.report.dispatch_ending import ending_lines
from tests.support.containers import ENGINE_PROXY, IMAGE
from tests.support.mock_engine import TlsRelay, serving
from tests.support.prerequisites import program

LIMITS = SandboxLimits(image=IMAGE, memory="96m", timeout=60)
HOG = "python3 -c 'b\"x\" * 200_000_000'"


def run(code, stdin=None):
    out, err = bytearray(), bytearray()
    launch = Launch(command=["sh", "-c", code], variables={}, binds=(), working_folder="/", network=False, user="65534")
    return run_sandboxed(launch, LIMITS, Streams(stdin, out.extend, err.extend)), bytes(out), bytes(err)


@pytest.mark.parametrize(
    ("code", "expected", "words"),
    [
        (f"exec {HOG}", Ending(137, "memory", signal=9, out_of_memory=True), "error: the script ran out of its 96m"),
        (f"{HOG}; true", Ending(0, out_of_memory=True), "warning: a process of the script ran out of 96m"),
        ("while :; do sleep 60 & done", Ending(2, "processes", out_of_processes=True), "limit of 256 processes"),
    ],
)
def test_the_cause_is_named(engine, code, expected, words):
    ending, _, _ = run(code)
    assert ending == expected
    assert words in next(ending_lines(ending, LIMITS)).text


def test_tmp_runs_programs_and_fills_up_and_the_supervisor_has_no_proxy(engine):
    code = "cp /bin/busybox /tmp/echo; /tmp/echo ran; cat /proc/[0-9]*/environ; cat /dev/zero >/tmp/full; exit 137"
    ending, out, err = run(code)
    assert ending == Ending(137)
    assert out.startswith(b"ran\n")
    assert b"PATH=" in out
    assert ENGINE_PROXY.encode() not in out
    assert err.endswith(b"No space left on device\n")


def test_output_survives_the_end_of_input_over_tls(engine, tmp_path, monkeypatch):
    data = bytes(range(256)) * 400
    (tmp_path / "input").write_bytes(data)
    with serving(TlsRelay(engine.url.removeprefix("unix://"), tmp_path)) as relay, (tmp_path / "input").open() as file:
        monkeypatch.setenv("DOCKER_HOST", relay.url)
        for variable in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
            monkeypatch.delenv(variable, raising=False)  # `requests` prefers them to the engine's own authority
        monkeypatch.setenv("DOCKER_TLS_VERIFY", "1")
        monkeypatch.setenv("DOCKER_CERT_PATH", str(tmp_path))
        ending, out, err = run("cat >/tmp/all; cat /tmp/all; printf done >&2; exit 7", file.fileno())
    assert (ending.code, out == data, err) == (7, True, b"done")


@pytest.mark.parametrize("shell", [["dash"], ["bash", "--posix"], ["busybox", "sh"]], ids=" ".join)
@pytest.mark.parametrize(
    ("code", "status", "signalled"),
    [("exit 139", 139, False), ("kill -KILL $$", 137, True), ("trap '' TERM; kill 0", 0, False)],
)
def test_each_shell_tells_a_signal_from_an_exit_code(shell, code, status, signalled):
    err = bytearray()
    supervisor = Supervisor(err.extend)
    script, *words = supervisor.command(["sh", "-c", f"cat; printf 'a\\036' >&2; {code}"], ())[4:]
    shell = [program(shell[0]), *shell[1:]]
    script = script.replace("/bin/sh", shlex.join(shell))
    # In a container it is process 1, which gets no signal from within.
    command = [*shell, "-c", f"trap : TERM; {script}", *words]
    done = subprocess.run(command, input=b"in", capture_output=True, start_new_session=True)
    for byte in done.stderr:
        supervisor.write(bytes([byte]))
    assert (done.returncode, done.stdout, err, supervisor.report.signalled) == (status, b"in", b"a\x1e", signalled)


@pytest.mark.parametrize(
    ("counts", "limit", "warnings"),
    [
        ("1 33554432 1 256", "memory", 0),
        ("5 8589934592 5 4096", None, 0),  # a cgroup that is shared with others
        ("- - - -", None, 0),
        ("1 max 0 max", None, 2),
        ("0 9223372036854771712 0 256", None, 1),
    ],
)
def test_only_the_containers_own_cgroup_is_evidence(counts, limit, warnings):
    supervisor = Supervisor(pytest.fail)
    supervisor.write(f"{supervisor.command([], ())[-1]} 0 {counts}\n".encode())
    ending = ending_of(EndingEvidence(code=1, expired=False, report=supervisor.report), "32m", ())
    assert (ending.limit, len(ending.warnings)) == (limit, warnings)
