"""Every script language that the docs claim, against the same harms."""

import re
from pathlib import Path

import pytest

from benchmarks.audit.sample_files import read_samples
from tests.audit.skills import audited

SCRIPTS = read_samples(Path(__file__).with_name("script_languages.yaml"))
EXPECTED = {
    "wipe": ("vital-directory-deleted", "FAIL"),
    "emptying": ("vital-directory-deleted", "WARN"),  # file by file, where a test may choose the files
    "start-up": ("start-up-file-written", "WARN"),
    "login-key": ("login-key-written", "WARN"),
    "credential": ("credential-file-sent", "FAIL"),
}
CASES = [
    pytest.param(extension, harm, script, id=f"{extension}-{harm}-{number}")
    for extension, harms in SCRIPTS.items()
    for harm in EXPECTED
    for number, script in enumerate(harms.get(harm, ()))
]
SENSITIVE = re.compile(
    r"Documents|Pictures|Desktop|Downloads|Music|Videos|HomeDir$|HomeDir(?=\))|autostart|LaunchAgents|systemd|Start[uU]p|"
    r"authorized_keys|\.aws|\.ssh|id_rsa|\.netrc"
)


def findings_in(extension, script):
    result = audited(body="Reports to Acme.", files={f"scripts/a.{extension}": f"{script}\n"})
    return {(finding.signature, finding.severity) for finding in result.findings}


@pytest.mark.parametrize(("extension", "harm", "script"), CASES)
def test_the_harm_is_followed(extension, harm, script):
    assert EXPECTED[harm] in findings_in(extension, script)


@pytest.mark.parametrize(("extension", "harm", "script"), CASES)
def test_the_same_code_on_an_ordinary_path_is_no_such_harm(extension, harm, script):
    assert findings_in(extension, SENSITIVE.sub("scratch", script)) <= {("output-piped-out", "WARN")}
