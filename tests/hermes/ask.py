"""Run by Hermes's own interpreter: `ask.py QUESTION ARGUMENT...` prints the answer as JSON."""

import json
import sys
from datetime import UTC, datetime, timedelta


def skills(*names):
    from tools.skills_tool import skill_view, skills_list

    listed = [skill["name"] for skill in json.loads(skills_list())["skills"]]
    return {"listed": listed, "loaded": [name for name in names if json.loads(skill_view(name))["success"]]}


def curate():
    from agent.curator import apply_automatic_transitions

    now = datetime.now(UTC)
    return [apply_automatic_transitions(when) for when in (now, now + timedelta(days=100))]


def sync():
    from tools.skills_sync import sync_skills

    return sync_skills(quiet=True)


def patch(name, old, new):
    from tools.skill_manager_tool import skill_manage

    return json.loads(skill_manage("patch", name, old_string=old, new_string=new))


def settings():
    from agent.skill_utils import discover_all_skill_config_vars, resolve_skill_config_values

    return resolve_skill_config_values(discover_all_skill_config_vars())


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
