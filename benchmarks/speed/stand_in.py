"""A generated repository with the shape of google/skills: about five files and 38 KB a skill."""

import random
from pathlib import Path

from benchmarks.speed.timing import git

WORDS = [
    "the",
    "a",
    "service",
    "cluster",
    "request",
    "region",
    "project",
    "table",
    "query",
    "create",
    "list",
    "check",
    "before",
    "after",
    "each",
    "with",
    "when",
    "deploy",
    "storage",
    "network",
    "policy",
    "metric",
    "alert",
    "quota",
    "version",
    "result",
    "user",
    "account",
    "instance",
    "backup",
    "index",
    "schema",
]
SCRIPT = '''\
def step_{number}(client, name):
    """{sentence}"""
    result = client.describe(name, page_size={number})
    return [item["name"] for item in result if item.get("ready")]


'''


def write_skills(directory: Path, prefix: str, skills: int) -> None:
    chance = random.Random(skills)

    def sentence() -> str:
        return " ".join(chance.choices(WORDS, k=12)).capitalize() + "."

    def page(size: int) -> str:
        fence = "```bash\ncloudctl instances list --region {} --format json\n```"
        blocks = (f"## {sentence()}\n\n{sentence()}\n{sentence()}\n\n{fence.format(n)}\n\n" for n in range(size // 310))
        return "".join(blocks)

    for number in range(skills):
        name = f"{prefix}-{number:05}"
        files = {"SKILL.md": f"---\nname: {name}\ndescription: {sentence()}\n---\n{page(12_000)}"}
        files |= {f"references/topic-{n}.md": page(6_600) for n in range(3)}
        files["scripts/tool.py"] = "".join(SCRIPT.format(number=n, sentence=sentence()) for n in range(26))
        for path, text in files.items():
            file = directory / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)


def generate(directory: Path, skills: int) -> Path:
    write_skills(directory / "skills", "skill", skills)
    git(directory, "init", "--quiet", "--initial-branch=main")
    git(directory, "add", "--all")
    git(directory, "commit", "--quiet", "--message", "Generate skills")
    git(directory, "repack", "-adq")
    return directory
