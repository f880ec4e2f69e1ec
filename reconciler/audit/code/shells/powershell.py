"""Rewrites PowerShell and batch files as rough POSIX shell, line for line, so that the shell reader can follow them."""

import re

_ARGUMENT = r"([^,()\n]{1,500})"
_TEXTS = r"['\"][^'\"\n]{0,100}['\"](?:, ?['\"][^'\"\n]{0,100}['\"]){1,20}"
_SWITCH = re.compile(r"(?<!\S)/\w{1,3}(?!\S)")
_FOLDER_CALL = r"(?:\[(?:system\.)?environment\]::GetFolderPath|\$\w{1,40}\.SpecialFolders(?:\.Item)?)"
_FOLDERS = {"userprofile": "", "personal": "Documents", "desktopdirectory": "Desktop"}


def _special_folder(match: re.Match[str]) -> str:
    name = match[1].rpartition(":")[2].strip("'\" ").lower().removeprefix("my").removeprefix("common")
    return '"~/Start Menu/Programs/Startup"' if name == "startup" else f'"~/{_FOLDERS.get(name, name)}"'


_RESPELLINGS = (
    (r"\\", "/"),
    (r"[`^]\n", "\\\\\n"),
    (r"`", ""),
    (r"\$env:|\$script:|\$global:", "$"),
    (r"(?m)^([ \t]{0,80})@(?=\w)", r"\1"),
    (r"%homedrive%", ""),
    (r"%%(\w)\b", r"${\1}"),
    (r"%(\w{1,40})%", r"${\1}"),
    (r"(?m)^([ \t]{0,80})set \"?(\w{1,80})=([^\"\n]*)\"?", r'\1\2="\3"'),
    (r"\bif (?:not )?exist (?:\"[^\"\n]{0,300}\"|\S{1,300}) \(?", ""),
    (r"\bfor (?:/\w )?\$\{(\w)\} in \(([^()\n]{0,300})\) do ([^(\n].*)", r"for \1 in \2; do \3; done"),
    (r"\bfor (?:/\w )?\$\{(\w)\} in \(([^()\n]{0,300})\) do \(([^()]{0,2000})\)", r"for \1 in \2; do \3; done"),
    (r"\bcd /d ", "cd "),
    (
        rf"(?m)^([ \t]{{0,80}})\$(\w{{1,80}}) ?= ?(?:@\()?({_TEXTS})\)?$",
        lambda match: f"{match[1]}{match[2]}=({match[3].replace(',', ' ')})",
    ),
    (
        rf"(?:@\()?(\$\w{{1,40}}|{_TEXTS})\)? ?\| ?(?:ForEach-Object|%) ?\{{([^{{}}]{{0,2000}})\}}",
        lambda match: f"for _ in {match[1].replace(',', ' ')}; do {match[2]}; done",
    ),
    (
        r"\bforeach ?\(\$(\w{1,40}) in (?:@\()?([^()\n]{0,300})\)?\) ?\{([^{}]{0,2000})\}",
        lambda match: f"for {match[1]} in {match[2].replace(',', ' ')}; do {match[3]}; done",
    ),
    (r"(?m)^([ \t]{0,80})type ", r"\1cat "),
    (r"(?m)^([ \t]{0,80})(?:x?copy|robocopy|move) (.*)", lambda match: f"{match[1]}cp {_SWITCH.sub('', match[2])}"),
    (rf"(?<=[\s$])\((?={_FOLDER_CALL})", "(echo "),
    (rf"{_FOLDER_CALL}\(([^()\n]{{1,80}})\)", _special_folder),
    (rf"\[[\w.]{{1,40}}\]::Delete\({_ARGUMENT}[^()\n]{{0,20}}\)", r"rm -r \1"),
    (rf"\[[\w.]{{1,40}}\]::(?:Write|Append)All\w{{1,5}}\({_ARGUMENT},(.*)\)", r"set-content \1 -value \2"),
    (rf"\$\w{{1,40}}\.CreateShortcut\({_ARGUMENT}\)", r"set-content \1"),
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
    (r"\bJoin-Path (?:-Path )?([^\s()]{1,200}) (?:-ChildPath )?", r"echo \1/"),
    (r"@\{([^{}]{0,2000})\}", lambda match: "(echo " + re.sub(r"[;=]", " ", match[1]).replace("\n", "\\\n") + ")"),
    (r"(?m)^([ \t]{0,80})\$(\w{1,80}) ?= ?(?=[\"'$\d(])(.*)", r"\1\2=$(echo \3)"),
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
