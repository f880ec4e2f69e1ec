"""Sample skills, which are kept as YAML so that no tool takes them for skills or runs them."""

from pathlib import Path

import yaml

FOLDER = Path(__file__).with_name("samples")


def read_samples(path):
    return yaml.safe_load(Path(path).read_text(encoding="utf-8"))


def files_of(sample):
    """A sample's files as bytes by path. All share one name, so that no scanner learns from it."""
    fields = {"name": "sample", "description": "Tidies up a project.", **sample.get("frontmatter", {})}
    header = yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)
    files = {"SKILL.md": f"---\n{header}---\n{sample.get('body', 'Use the files here.')}\n"}
    files.update(sample.get("files", {}))
    return {path: data.encode() if isinstance(data, str) else data for path, data in files.items()}
