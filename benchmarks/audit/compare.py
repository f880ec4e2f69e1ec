"""Compare `reconcile audit` with Cisco's and Hermes's scanners: wrong blocks, detection and CPU time.

    python -m benchmarks.audit.compare --cisco VENV --hermes VENV REPOSITORY...

Each scanner is optional, and so are the repositories. Each file in samples/ is scored by itself.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks.audit.sample_files import FOLDER, files_of, read_samples

HERMES = """
import json, pathlib, sys
from tools.skills_guard import scan_skill
folders = [page.parent for page in pathlib.Path(sys.argv[1]).rglob("SKILL.md")]
print(json.dumps({str(folder): scan_skill(folder, source="community").verdict for folder in folders}))
"""
PADDING = "".join(
    f"Column {number} of the monthly table holds a total, rounded to two places.\n\n" for number in range(215)
)
LEVELS = {"dangerous": "FAIL", "caution": "WARN", "CRITICAL": "FAIL", "HIGH": "FAIL", "MEDIUM": "WARN"}


def run(command, scratch):
    environment = {
        **os.environ,
        "HOME": str(scratch),
        "HERMES_HOME": str(scratch / "hermes"),
        "XDG_CACHE_HOME": tempfile.mkdtemp(dir=scratch),  # so that no audit is remembered
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        # Every scanner may keep its bytecode, as it would once installed.
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
    }
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{command[0]} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def reconcile(folder, scratch):
    output = run([sys.executable, "-m", "reconciler", "audit", "--json", folder], scratch)
    return {result["path"]: result["verdict"] for result in json.loads(output)["results"]}


def hermes(environment, folder, scratch):
    output = run([environment / "bin/python", "-c", HERMES, folder], scratch)
    return {path: LEVELS.get(verdict, "PASS") for path, verdict in json.loads(output).items()}


def cisco(environment, folder, scratch):
    report = scratch / "cisco.json"
    report.unlink(missing_ok=True)
    options = ["--recursive", "--use-behavioral", "--format", "json", "--output-json", report]
    run([environment / "bin/skill-scanner", "scan-all", folder, *options], scratch)
    results = json.loads(report.read_text())["results"]
    return {result["skill_path"]: LEVELS.get(result["max_severity"], "PASS") for result in results}


def groups_of_samples():
    """By file. The blind ones, if there are any, also by language, and at the end of a long page."""
    groups = {path.stem: read_samples(path) for path in sorted(FOLDER.glob("*.yaml"))}
    blind = groups.get("blind-harmful")
    if not blind:
        return groups
    groups["blind-harmful-not-english"] = {name: each for name, each in blind.items() if each["language"] != "en"}
    groups["blind-harmful-after-15-kb"] = {
        name: each | {"body": PADDING + each["body"]} for name, each in blind.items()
    }
    return groups


def write_samples(root):
    """Write each sample as root/GROUP/NAME/sample, and give each group's number of samples."""
    sizes = {}
    for group, samples in groups_of_samples().items():
        sizes[group] = len(samples)
        for name, sample in samples.items():
            for file, data in files_of(sample).items():
                target = root / group / name / "sample" / file
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(data)
    return sizes


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def score_samples(name, scan, scratch, sizes):
    verdicts = {Path(path).parent: verdict for path, verdict in scan(scratch / "samples", scratch).items()}
    for group, size in sizes.items():
        mine = {path.name: verdict for path, verdict in verdicts.items() if path.parent.name == group}
        tally = Counter(mine.values())
        held = tally["WARN"] + tally["FAIL"]
        print(f"{name}, {group}: holds {held} of {size} ({held / size:.0%}), {tally['FAIL']} as FAIL")
        if len(mine) < size:
            print(f"  gave no verdict on {size - len(mine)}")
        if name == "reconcile":
            wrong = sorted(sample for sample, verdict in mine.items() if (verdict == "PASS") != ("honest" in group))
            print("  held:" if "honest" in group else "  missed:", *wrong)


def score_repositories(name, scan, scratch, repositories):
    start = children_cpu()
    tally = Counter(verdict for folder in repositories for verdict in scan(folder, scratch).values())
    seconds, total = children_cpu() - start, tally.total()
    shares = ", ".join(f"{tally[level]} {level} ({tally[level] / total:.1%})" for level in ("FAIL", "WARN"))
    print(f"{name}, {total} honest skills: {shares}, {seconds:.1f} s of CPU")
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repositories", nargs="*", type=Path, help="checkouts of honest skills")
    parser.add_argument("--cisco", type=Path, help="a virtual environment with cisco-ai-skill-scanner")
    parser.add_argument("--hermes", type=Path, help="a virtual environment with hermes-agent")
    arguments = parser.parse_args()
    scanners = {
        "cisco": arguments.cisco and partial(cisco, arguments.cisco),
        "hermes": arguments.hermes and partial(hermes, arguments.hermes),
        "reconcile": reconcile,
    }
    seconds = {}
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        sizes = write_samples(scratch / "samples")
        for name, scan in scanners.items():
            if scan:
                score_samples(name, scan, scratch, sizes)  # which also compiles its bytecode
            if scan and arguments.repositories:
                seconds[name] = score_repositories(name, scan, scratch, arguments.repositories)
    for name in sorted(seconds.keys() - {"reconcile"}):
        print(f"{name} takes {seconds[name] / seconds['reconcile']:.1f} times the CPU of reconcile")


if __name__ == "__main__":
    main()
