import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.world import skill_md, snapshot, write_files

INVENTORY_COPIES = ("inventory", "inventory.spare", "generations/000001")


def complaints(world, *arguments, code):
    checks = world.cli("doctor", "--json", *arguments, code=code).json["checks"]
    assert all(check["remedy"] for check in checks if check["status"] != "ok")
    return {check["name"]: check["status"] for check in checks if check["status"] != "ok"}


@pytest.fixture
def host(world):
    world.local("notes")
    world.apply()
    return world


def test_a_new_home_is_fine_and_is_not_created(world):
    assert complaints(world, code=0) == {}
    assert not world.home.exists()


def test_a_healthy_home_is_fine(host):
    assert complaints(host, code=0) == {}
    assert "0 problems, 0 warnings." in host.cli("doctor").out


@pytest.mark.parametrize(
    ("files", "name", "status", "code"),
    [
        ({"skills/.usage.json": "{"}, "pins", "problem", 3),
        ({"skills/.usage.json": "{}"}, "pins", "warning", 0),
        ({"config.yaml": "a: ["}, "config", "problem", 2),
        ({"config.yaml": "skills: {inline_shell: true}"}, "config", "warning", 0),
        ({"config.yaml": "skills: {disabled: [notes]}"}, "config", "warning", 0),
        ({"active_profile": "work\n"}, "profile", "warning", 0),
        ({"skills/old/notes/SKILL.md": skill_md("notes")}, "names", "problem", 1),
        ({"skills/a/SKILL.md": skill_md("a"), "skills/x/a.md": ""}, "names", "warning", 0),
        ({"skills/notes/SKILL.md": "edited"}, "drift", "warning", 0),
        ({"reconciler/inventory.json": "{"}, "inventory", "warning", 0),
        ({f"reconciler/{name}.json": "{" for name in INVENTORY_COPIES}, "vault", "problem", 3),
        ({"reconciler/applied.json": '{"version": 99}'}, "inventory", "problem", 2),
        ({f"reconciler/vault/{'0' * 64}/SKILL.md": "x"}, "vault", "warning", 0),
        ({"reconciler/staging/new/notes/SKILL.md": "x"}, "last apply", "warning", 0),
        ({"../desired-state/skills.yaml": "skills: ["}, "state", "problem", 2),
    ],
)
def test_each_fault_is_named_and_nothing_is_written(host, files, name, status, code):
    write_files(host.home, files)
    before = snapshot(host.home)
    assert complaints(host, code=code)[name] == status
    assert snapshot(host.home) == before


def test_a_damaged_vault_entry_is_a_problem(host):
    next(host.home.glob("reconciler/vault/*/SKILL.md")).write_text("tampered")
    assert complaints(host, code=3) == {"vault": "problem"}


def test_a_pause_is_a_hold(host):
    host.local("more")
    host.apply()
    host.cli("rollback")
    assert complaints(host, code=1) == {"pause": "problem"}


def test_the_machine(host, monkeypatch):
    host.skills.chmod(0o777)
    assert complaints(host, code=0) == {"home": "warning"}
    assert complaints(host, "--home", host.state / "skills.yaml/home", code=2)["home"] == "problem"
    monkeypatch.setenv("XDG_CACHE_HOME", str(host.state / "skills.yaml"))
    monkeypatch.setenv("PATH", str(host.root))
    assert complaints(host, code=3) == {"home": "warning", "git": "problem", "cache": "problem"}


def test_a_worker_without_its_key(host, monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        endpoint = f"http://127.0.0.1:{silent.getsockname()[1]}"
        host.declare("workers", "reviewer", role="Reviews", api_key_env="REVIEWER_KEY", endpoint=endpoint)
        host.apply()
        assert complaints(host, code=0) == {"workers": "warning"}
        monkeypatch.setenv("REVIEWER_KEY", "hunter2")
        assert complaints(host, code=0) == {"gateways": "warning"}
        assert "hunter2" not in host.cli("doctor").text


class Engine(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"ApiVersion": "1.41"}' if self.path.endswith("version") else b"OK")


def test_an_engine_is_needed_only_for_sandboxed_code(host, monkeypatch, private_home):
    host.declare("skills", "notes", sandbox={})
    host.apply()
    assert complaints(host, code=0) == {}
    host.local("notes", files={"scripts/a.py": "print(1)\n"})
    host.apply()
    assert "no container engine answers" in host.cli("doctor", code=3).out

    with HTTPServer(("127.0.0.1", 0), Engine) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("PATH", f"{private_home / 'bin'}:{os.defpath}")
        assert complaints(host, code=0) == {}
        with monkeypatch.context() as moved:
            moved.setattr("reconciler.kinds.skill.candidates.own_command", lambda: ["/gone/reconcile"])
            host.apply()
        assert "do not know where `reconcile` is" in host.cli("doctor", code=3).out
        assert "its stand-ins now call" in host.apply().out
        server.shutdown()
