"""Finding the engine, pulling, and limits that the engine drops, against a scripted Docker."""

import hashlib
import json

import pytest

from reconciler.app.doctor.machine import container_engine
from reconciler.dispatch.running.launch import Launch
from reconciler.dispatch.running.sandbox import Streams, run_sandboxed
from reconciler.dispatch.running.view import Bind
from reconciler.model.errors import DegradedError, InputError
from reconciler.model.spec import SandboxLimits
from reconciler.report.dispatch_ending import ending_lines
from tests.support.mock_engine import MockEngine, serving
from tests.support.world import write_files

LIMITS = SandboxLimits(image="registry.example/tool:1", memory="64m")


@pytest.fixture
def docker(private_home, monkeypatch):
    with serving(MockEngine()) as engine:
        monkeypatch.setenv("DOCKER_HOST", engine.url)
        yield engine


def run(binds=()):
    """The output, and all that is said beside it."""
    out, err = bytearray(), bytearray()
    launch = Launch(command=["true"], variables={}, binds=binds, working_folder="/", network=False, user="65534")
    ending = run_sandboxed(launch, LIMITS, Streams(None, out.extend, err.extend))
    return out.decode(), err.decode() + "\n".join(line.text for line in ending_lines(ending, LIMITS))


def doctor():
    return str(list(container_engine("tool")))


def test_tmp_can_hold_programs_and_no_host_directory_is_relabelled(docker, tmp_path):
    assert run([Bind(folder=tmp_path, inside="/work", writable=True)]) == ("ran\n", "")
    config = docker.created["HostConfig"]
    assert {"exec", f"size={48 * 1024**2}"} <= set(config["Tmpfs"]["/tmp"].split(","))
    assert (config["SecurityOpt"], config.get("Binds")) == (["no-new-privileges", "label=disable"], None)
    run()
    assert docker.created["HostConfig"]["SecurityOpt"] == ["no-new-privileges"]


@pytest.mark.parametrize(
    ("discarded", "expected"),
    [({"Memory": 0}, ["no memory limit"]), ({"PidsLimit": None}, ["no limit of 256"]), ({"MemorySwap": -1}, [])],
)
def test_a_discarded_limit_is_named(docker, discarded, expected):
    docker.warnings, docker.discarded = ["Limitation discarded."], discarded
    _, said = run()
    assert "the container engine says: Limitation discarded." in said
    assert [words for words in ("no memory limit", "no limit of 256") if words in said] == expected


@pytest.mark.parametrize(
    ("code", "oom_killed", "words"),
    [(137, True, "error: the script ran out of its 64m"), (137, False, "error: the script was killed by signal 9")],
)
def test_without_a_report_only_the_engine_can_blame_memory(docker, code, oom_killed, words):
    docker.code, docker.oom_killed = code, oom_killed
    assert run()[1].startswith(words)


def test_a_pull_is_shown_and_keeps_the_reason_for_its_failure(docker):
    docker.pull = [{"status": "Downloading"}]
    assert run() == ("ran\n", "reconcile: pulling the image registry.example/tool:1\n")
    docker.pull.append({"errorDetail": {"message": "no space left on device"}})
    with pytest.raises(DegradedError, match="tool:1 could not be pulled: no space left on device"):
        run()


def test_a_pull_has_a_time_limit(docker, monkeypatch):
    docker.pull, docker.pull_ends = [{"status": "Waiting"}], False
    monkeypatch.setenv("RECONCILE_PULL_TIMEOUT", "0.1")
    with pytest.raises(DegradedError, match=r"not pulled in 0\.1 seconds"):
        run()
    monkeypatch.setenv("RECONCILE_PULL_TIMEOUT", "soon")
    with pytest.raises(InputError, match="RECONCILE_PULL_TIMEOUT"):
        run()


def test_a_login_is_sent_and_a_missing_helper_stops_no_public_pull(docker, private_home):
    docker.pull = []
    write_files(private_home, {".docker/config.json": '{"auths": {"registry.example": {"auth": "YTpi"}}}'})
    run()
    assert docker.pull_headers["X-Registry-Auth"]
    write_files(private_home, {".docker/config.json": '{"credsStore": "absent"}'})
    assert run()[0] == "ran\n"
    docker.pull = [{"error": "unauthorized"}]
    with pytest.raises(DegradedError) as raised:
        run()
    assert "credential helper" in raised.value.faults[0].remedy


def test_doctor_and_run_follow_the_current_context_and_no_other(docker, private_home, monkeypatch):
    meta = f".docker/contexts/meta/{hashlib.sha256(b'mine').hexdigest()}/meta.json"
    context = {"Name": "mine", "Metadata": {}, "Endpoints": {"docker": {"Host": docker.url}}}
    write_files(private_home, {".docker/config.json": '{"currentContext": "mine"}', meta: json.dumps(context)})
    # Should the context be passed over, the SDK's default is still no socket of the machine.
    monkeypatch.setattr("docker.utils.utils.DEFAULT_UNIX_SOCKET", f"http+unix://{private_home}/none.sock")
    monkeypatch.delenv("DOCKER_HOST")
    assert f"engine answers at {docker.url} (the Docker context" in doctor()
    assert run()[0] == "ran\n"
    for content, words in (("{", "cannot be read"), (None, "does not exist")):
        write_files(private_home, {meta: content})
        assert words in doctor()


@pytest.mark.parametrize(
    ("info", "words"),
    [
        ({"MemoryLimit": False, "PidsLimit": True}, "script's memory\""),
        ({"CgroupDriver": "none"}, "memory or processes"),
        ({"SecurityOptions": ["name=rootless"], "CgroupVersion": "1"}, "memory or processes"),
    ],
)
def test_doctor_names_the_limits_that_the_engine_lacks(docker, info, words):
    assert "cannot limit" not in doctor()
    docker.info = info
    assert words in doctor()
