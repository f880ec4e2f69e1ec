"""Rewrites PowerShell and batch files as rough POSIX shell, line for line, so that the shell reader can follow them."""

import re

_ARGUMENT = r"([^,()\n]{1,500})"
_RESPELLINGS = (
    (r"\\", "/"),
    (r"`\n", "\\\\\n"),
    (r"`", ""),
    (r"\$env:|\$script:|\$global:", "$"),
    (r"%(\w{1,40})%", r"${\1}"),
    (r"\$profile\b", "profile.ps1"),
    (r"\[(?:system\.)?environment\]::GetEnvironmentVariables\(\)", "(env)"),
    (r"(?:\(New-Object [\w.]{1,40}\)|\$\w{1,40})\.(?=Download|Upload)", "."),
    (r"\.Download(?:String|Data)\(", "(curl "),
    (rf"\.DownloadFile\({_ARGUMENT},", r"(curl \1 -o "),
    (rf"\.UploadFile\({_ARGUMENT},", r"(curl \1 -T "),
    (rf"\.Upload(?:String|Data)\({_ARGUMENT},", r"(curl \1 -d "),
    (r"\[[\w.]{1,40}\]::FromBase64String\(", "(base64 -d <<< "),
    (r"\[[\w.]{1,40}\]::ReadAll\w{1,5}\(", "(cat "),
    (r"\[[\w.]{1,40}\]::[\w.]{1,40}\(", "(echo "),
    (r"\(Join-Path ([^\s()]{1,200}) ", r"(echo \1/"),
    (r"@\{([^{}]{0,2000})\}", lambda match: "(echo " + re.sub(r"[;=]", " ", match[1]).replace("\n", "\\\n") + ")"),
    (r"(?m)^([ \t]{0,80})\$(\w{1,80}) ?= ?(?=[\"'$\d])(.*)", r"\1\2=$(echo \3)"),
    (r"(?m)^([ \t]{0,80})\$(\w{1,80}) ?= ?(.*)", r"\1\2=$( \3)"),
    (r"(?m)^([ \t]{0,80})(?=\$\w{1,80} ?\|)", r"\1echo "),
    (r"(?<=[\w\"'])\((?!\))", " ("),
    (r"(?<=[ )])\{(?=\s)|(?<=\s)\}", ";"),
    (r"(?<![\s$])\)\.Content\b|(?<=\s)\(", lambda match: "$(" if match[0] == "(" else ")"),
)


def as_shell(text: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text, flags=re.I)
    return text
