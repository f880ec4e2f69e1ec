"""Declaring plugins, servers, cron jobs and personas in a world, and reading what the agents' files say of them."""

import json
import os
import tomllib
from pathlib import Path

import tomlkit
import yaml

from reconciler.desired.load import load_lock
from reconciler.desired.lockfile import render_lock
from reconciler.model.lock import Pins
from reconciler.model.server import Server, ServerPin
from tests.support.mcp_probe import tool
from tests.support.targets import root_of
from tests.support.world import cli, write_files


def plugin_files(name, code="", **manifest):
    return {
        "plugin.yaml": yaml.safe_dump({"name": name, **manifest}),
        "__init__.py": f"def register(ctx):\n    pass\n{code}",
    }


def approve(*names, state=()):
    cli("approve", *names, "--reason", "read it", *state)


def declare_plugin(world, name, code="", state=(), **keys):
    world.declare("plugins", name, local=f"plugins/{name}", **keys)
    write_files(world.state / "plugins" / name, plugin_files(name, code))
    approve(f"plugin/{name}", state=state)


def declare_persona(world, name, text, **keys):
    world.declare("personas", name, local=f"personas/{name}.md", **keys)
    write_files(world.state, {f"personas/{name}.md": text})


def declare_server(world, name, approved=True, **entry):
    """With the pin that `lock` would write for a server that offers its tools and `wipe`. Nothing is started."""
    entry = {"tools": ["add"], **({} if entry.keys() & {"url", "image"} else {"command": "/opt/server"}), **entry}
    world.write("mcp_servers", {**world.section("mcp_servers"), name: entry})
    pin_server(world, name, entry)
    if approved:
        approve(f"mcp_server/{name}")


def pin_server(world, name, entry, **definitions):
    file = world.state / "reconcile.lock"
    lock = load_lock(file.read_bytes() if file.exists() else None, str(file))
    tools = {each: definitions.get(each) or tool(each) for each in entry["tools"]}
    pin = ServerPin(Server.from_data(name, entry).launch_digest, tools=tools, other_tools=("wipe",))
    file.write_bytes(render_lock(lock._replace(common=lock.common.with_those_of(Pins(servers={name: pin})))))


def text_of(path):
    return path.read_text() if path.exists() else ""


def config_of(root):
    return yaml.safe_load(text_of(root / "config.yaml")) or {}


def jobs_of(root):
    return {job["name"]: job for job in json.loads(text_of(root / "cron/jobs.json") or '{"jobs": []}')["jobs"]}


def write_jobs(root, *jobs):
    write_files(root, {"cron/jobs.json": json.dumps({"jobs": jobs})})


def job(name, expression="0 9 * * *", **fields):
    """As `hermes cron create` leaves it."""
    schedule = {"kind": "cron", "expr": expression, "display": expression}
    return {"id": name.encode().hex()[:12], "name": name, "prompt": "Sum up.", "schedule": schedule, **fields}


def servers_file(world, target):
    root = root_of(world, target)
    if target == "claude-code":
        return root / ".claude.json" if "CLAUDE_CONFIG_DIR" in os.environ else Path.home() / ".claude.json"
    return root / ("config.toml" if target == "codex" else "config.yaml")


def servers_of(world, target="hermes"):
    file = servers_file(world, target)
    load = {".json": json.loads, ".toml": tomllib.loads, ".yaml": yaml.safe_load}[file.suffix]
    document = load(file.read_text()) if file.exists() else {}
    return (document or {}).get("mcpServers" if target == "claude-code" else "mcp_servers") or {}


def write_servers(world, target, servers):
    """In place of the whole file."""
    file = servers_file(world, target)
    dump = {".json": json.dumps, ".toml": tomlkit.dumps, ".yaml": yaml.safe_dump}[file.suffix]
    write_files(file.parent, {file.name: dump({"mcpServers" if target == "claude-code" else "mcp_servers": servers})})


def lock_and_approve(world, probe, name="probe", **keys):
    """Declare a `Probe` that may offer `add`, and list it for real."""
    world.declare("mcp_servers", name, **{**probe.command(), "tools": ["add"], **keys})
    cli("lock", "--run-servers", code=1)
    approve(f"mcp_server/{name}")


def resources(kind=None):
    """What `status` lists, by target, kind and name."""
    listed = cli("status", "--json", code=None).json["resources"]
    return {(each["target"], each["kind"], each["name"]): each for each in listed if kind in (None, each["kind"])}
