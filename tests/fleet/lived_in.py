"""Run by Hermes's own interpreter: `lived_in.py schedule` makes two jobs, and `lived_in.py look` prints what it has."""

import json
import sys


def schedule():
    from cron.jobs import create_job

    create_job("Write the stand-up note.", "0 9 * * 1-5", name="standup", skills=["notes"])
    create_job(None, "every 2h", name="disk", script="disk.sh", no_agent=True)


def look():
    from hermes_cli.env_loader import load_hermes_dotenv

    load_hermes_dotenv()
    from agent.prompt_builder import load_soul_md
    from agent.skill_utils import get_disabled_skill_names
    from hermes_cli.config import load_config
    from hermes_cli.plugins import discover_plugins, get_plugin_manager
    from hermes_cli.tools_config import _get_platform_tools
    from tools.skills_tool import skills_list

    config = load_config()
    discover_plugins()
    return {
        **_of_servers(),
        "skills": sorted(skill["name"] for skill in json.loads(skills_list())["skills"]),
        "plugins": {p["key"]: p["error"] for p in get_plugin_manager().list_plugins() if p["source"] == "user"},
        "jobs": sorted(_jobs()),
        "persona": load_soul_md(),
        "toolsets": sorted(_get_platform_tools(config, "api_server")),
        "disabled": sorted(get_disabled_skill_names("api_server")),
        "approvals": config["approvals"],
        "allowlist": config["command_allowlist"],
    }


def _of_servers():
    from tools import mcp_tool
    from tools.registry import registry

    try:
        tools = sorted(mcp_tool.discover_mcp_tools())
        answer = json.loads(registry.dispatch("mcp__files__add", {"inspect": True}))
        return {"tools": tools, "token": json.loads(answer["result"])["TOKEN"]}
    finally:
        mcp_tool.shutdown_mcp_servers()


def _jobs():
    from cron.jobs import list_jobs
    from hermes_constants import get_hermes_home

    for job in list_jobs(include_disabled=True):
        script = job.get("script") and (get_hermes_home() / "scripts" / job["script"]).read_text()
        yield job["name"], job["schedule_display"], job["prompt"], job["skills"], script, bool(job.get("no_agent"))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]]()))
