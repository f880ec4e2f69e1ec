"""Search hints from a project's files: its languages, frameworks and clouds. Hints reorder matches and add none."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from reconciler.model.errors import InputError, Place
from reconciler.model.names import SKIPPED

_MOST_ENTRIES = 3_000
_MOST_MANIFESTS = 20
_MANIFEST_BYTES = 200_000

_LANGUAGES = {
    "python": ".py .ipynb",
    "javascript": ".js .jsx .mjs .cjs",
    "typescript": ".ts .tsx",
    "golang": ".go",
    "rust": ".rs",
    "java": ".java",
    "kotlin": ".kt",
    "swift": ".swift",
    "ruby": ".rb",
    "php": ".php",
    "c# dotnet": ".cs",
    "c++": ".cc .cpp",
    "dart": ".dart",
    "terraform": ".tf",
}
_BY_SUFFIX = {suffix: language for language, suffixes in _LANGUAGES.items() for suffix in suffixes.split()}
_MANIFESTS = {
    "package.json": "javascript",
    "pyproject.toml": "python",
    "requirements*.txt": "python",
    "Pipfile": "python",
    "go.mod": "golang",
    "Cargo.toml": "rust",
    "pom.xml": "java",
    "build.gradle*": "java",
    "Gemfile": "ruby",
    "composer.json": "php",
    "*.csproj": "dotnet",
    "Package.swift": "swift",
    "Podfile": "ios",
    "pubspec.yaml": "flutter",
    "main.tf": "terraform",
}
_MARKERS = {
    "tsconfig.json": "typescript",
    "Dockerfile": "docker container",
    "firebase.json": "firebase",
    "firestore.rules": "firestore",
    "cdk.json": "aws cdk",
    "samconfig.toml": "aws sam",
    "serverless.yml": "serverless",
    "cloudbuild.yaml": "google gcp",
    "Chart.yaml": "kubernetes helm",
    "kustomization.yaml": "kubernetes",
    "AndroidManifest.xml": "android",
    "*.xcodeproj": "xcode ios",
    "next.config.*": "next.js",
}
_DEPENDENCY = re.compile(
    r"\b(?:aws|boto3|azure|firebase|firestore|google.cloud|bigquery|dynamodb|react|angular|vue|svelte|django"
    r"|flask|fastapi|rails|spring|pandas|torch|tensorflow|transformers|airflow|kafka|redis|mysql|postgres"
    r"|mongodb|graphql|playwright|openai|anthropic|langchain)"
)
_IMPLIES = {"boto3": "aws boto3", "google": "google gcp"}


def project_hints(directory: Path) -> list[str]:
    if not directory.is_dir():
        raise InputError("not_found", "there is no such directory", "Correct --repo.", Place(str(directory)))
    entries = list(islice(_entries(str(directory)), _MOST_ENTRIES))
    languages = Counter(_BY_SUFFIX.get(os.path.splitext(entry.name)[1]) for entry in entries)
    hints = [language for language, _ in languages.most_common(4) if language]
    by_name = {entry.name for entry in entries}
    for pattern, hint in (_MANIFESTS | _MARKERS).items():
        if pattern in by_name or ("*" in pattern and any(fnmatchcase(name, pattern) for name in by_name)):
            hints.append(hint)
    manifests = (entry for entry in entries if any(fnmatchcase(entry.name, p) for p in _MANIFESTS))
    for manifest in islice(manifests, _MOST_MANIFESTS):
        hints += (_IMPLIES.get(name[:6], name) for name in _DEPENDENCY.findall(_text_of(manifest)))
    return sorted({word for hint in hints for word in hint.split()})


def _entries(top: str) -> Iterator[os.DirEntry[str]]:
    """Walk a directory breadth first, leaving out hidden and skipped names."""
    directories = [top]
    for directory in directories:
        try:
            found = sorted(os.scandir(directory), key=lambda entry: entry.name)
        except OSError:
            continue
        for entry in found:
            if not entry.name.startswith(".") and entry.name not in SKIPPED:
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    directories.append(entry.path)


def _text_of(entry: os.DirEntry[str]) -> str:
    if not entry.is_file(follow_symlinks=False):
        return ""
    try:
        with open(entry.path, encoding="utf-8", errors="replace") as file:
            return file.read(_MANIFEST_BYTES).lower()
    except OSError:
        return ""
