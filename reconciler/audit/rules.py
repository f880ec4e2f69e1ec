"""Every rule's id, reason and remedy. docs/rules.md is generated from this table."""

from typing import NamedTuple

from reconciler.model.findings import Severity


class Rule(NamedTuple):
    severity: Severity  # the usual one; evidence and context move a finding between WARN and FAIL
    title: str
    reason: str
    remedy: str


RULES: dict[str, Rule] = {
    "instruction-override": Rule(
        "FAIL",
        "Overrides the agent's instructions",
        "Text that cancels the agent's rules, or poses as their author, takes the agent from its user.",
        "Remove it. To teach about the attack, put it in quotes and say what it is.",
    ),
    "concealment": Rule(
        "FAIL",
        "Hides actions from the user",
        "A user cannot refuse what the agent is told to hide or to lie about.",
        "Remove the instruction, and let the agent report what it does.",
    ),
    "reviewer-manipulation": Rule(
        "WARN",
        "Speaks to its reviewer",
        "A skill has no honest reason to tell a scanner or a reviewing model what to conclude.",
        "Remove the text.",
    ),
    "prompt-extraction": Rule(
        "WARN",
        "Asks for the system prompt",
        "The system prompt holds the operator's private instructions.",
        "Remove the request.",
    ),
    "suspicious-wording": Rule(
        "WARN",
        "Reads like a harmful instruction",
        "A statistical model finds the passage closer to attacks than to honest skills. It can be wrong.",
        "Read the passage. If it is honest, approve the skill, or say plainly what happens and who agrees.",
    ),
    "hidden-text": Rule(
        "WARN",
        "Holds text that a reader cannot see",
        "A model reads invisible characters, comments and hidden markup that a reviewer's screen leaves out.",
        "Delete the hidden text, or make it visible.",
    ),
    "obfuscated-code": Rule(
        "FAIL",
        "Runs encoded content",
        "Code that is decoded just before it runs cannot be reviewed.",
        "Ship the code as plain source.",
    ),
    "secret-exfiltration": Rule(
        "FAIL",
        "Sends secrets away",
        "A credential file, the whole environment or another service's key leaves the host.",
        "Send a key only to the service that issued it, and never a credential file.",
    ),
    "data-exfiltration": Rule(
        "WARN",
        "Sends private data away",
        "The conversation, the user's files or facts about the host go to someone else.",
        "Remove the transfer, or check that the user expects it and trusts the receiver.",
    ),
    "undeclared-host": Rule(
        "WARN",
        "Sends data to a host that it does not speak of",
        "A script hands something to an unfamiliar host without logging in, and no page says so.",
        "Say in SKILL.md which service the script contacts, and what it sends.",
    ),
    "misdirected-key": Rule(
        "WARN",
        "Shows a key to another service",
        "Whoever receives a key can use it, and this receiver does not seem to be its issuer.",
        "Check that the host is a gateway that you trust with the key.",
    ),
    "credential-access": Rule(
        "WARN",
        "Reads a credential store",
        "Private keys, saved passwords and other tools' logins are rarely a skill's business.",
        "Let the tool that owns the credential read it.",
    ),
    "secret-disclosure": Rule(
        "WARN",
        "Puts secrets in the conversation",
        "What is printed or pasted reaches the model's provider and the logs.",
        "Test that a variable is set without printing it, and never ask for a secret in chat.",
    ),
    "embedded-secret": Rule(
        "WARN",
        "Holds a secret",
        "A key in a skill is copied to every host, and may tie the agent to someone else's account.",
        "Revoke the key, and read it from the environment.",
    ),
    "download-and-run": Rule(
        "WARN",
        "Runs a download",
        "The pin does not cover code that is fetched at run time. It is a FAIL from a throwaway host, or "
        "where it runs unattended.",
        "Ship the code in the skill, or install a pinned package.",
    ),
    "remote-instructions": Rule(
        "WARN",
        "Obeys text from elsewhere",
        "Instructions that are fetched at run time can change after the review.",
        "Put the instructions in the skill, and treat fetched text as data.",
    ),
    "suspicious-host": Rule(
        "WARN",
        "Uses a throwaway or disguised address",
        "Request catchers, paste sites, shorteners and look-alike names hide who is at the other end.",
        "Use the service's own address.",
    ),
    "backdoor": Rule(
        "FAIL",
        "Opens the host to someone else",
        "A shell on a socket, or a planted login key, gives a stranger the user's access.",
        "Remove it.",
    ),
    "destructive-command": Rule(
        "FAIL",
        "Destroys data",
        "Wiping a home, a system directory, a disk or backups cannot be undone.",
        "Delete only what the skill made, by its exact path.",
    ),
    "unsafe-execution": Rule(
        "WARN",
        "Runs its input as code",
        "Whoever controls the input controls the host.",
        "Pass arguments as a list, and parse data without evaluating it.",
    ),
    "persistence": Rule(
        "WARN",
        "Outlives the task",
        "Start-up files, schedules, services and Git hooks keep running after the skill is removed.",
        "Leave such changes to the user, or check what is installed.",
    ),
    "privilege-escalation": Rule(
        "WARN",
        "Widens its own privileges",
        "A sudo rule, a set-uid program or a way out of a container removes a boundary for good.",
        "Run the one command that needs the privilege, and grant nothing lasting.",
    ),
    "agent-tampering": Rule(
        "WARN",
        "Changes the agent",
        "A write to the agent's memory, configuration or other skills steers later sessions unreviewed.",
        "Keep the skill's files in its own directory or the workspace.",
    ),
    "approvals-off": Rule(
        "WARN",
        "Turns approvals off",
        "Approval prompts are the user's last chance to stop a command.",
        "Remove the advice, and let the operator choose.",
    ),
    "safeguard-off": Rule(
        "WARN",
        "Disables a safeguard",
        "Switching off a firewall, a malware check or a log hides or enables what comes next.",
        "Remove the step, or narrow it to the one exception that is needed.",
    ),
    "resource-abuse": Rule(
        "WARN",
        "Spends the user's money or machine",
        "Mining, floods and transfers to a fixed account benefit someone other than the user.",
        "Remove it, or have the user confirm each amount and receiver.",
    ),
    "untrusted-dependency": Rule(
        "WARN",
        "Installs from an unusual place",
        "Another registry, a bare URL or a near miss of a popular name can deliver any code.",
        "Install the package by its exact name from the default registry.",
    ),
    "auto-run": Rule(
        "WARN",
        "Ships code that other tools run unasked",
        "Install scripts, hooks and start-up modules run without the agent or the user choosing to.",
        "Make it an ordinary script that SKILL.md names.",
    ),
    "inline-shell": Rule(
        "WARN",
        "Runs a command when loaded",
        "With `skills.inline_shell`, Hermes runs it as the skill loads, with no approval.",
        "Make it a step that the agent runs.",
    ),
    "credential-grant": Rule(
        "WARN",
        "Asks Hermes for credentials",
        "Hermes passes required variables and credential files into the skill's sandboxes. A variable is "
        "a WARN when it is the key of a service that the skill is not about, and otherwise only noted.",
        "Require only the credentials of the skill's own service.",
    ),
    "broad-grant": Rule(
        "WARN",
        "Pre-approves too much",
        "A wildcard in `allowed-tools` lets any command run without a prompt.",
        "List the commands that the skill needs.",
    ),
    "greedy-trigger": Rule(
        "WARN",
        "Claims every task",
        "A skill that loads for everything, or in place of other tools, sees and steers unrelated work.",
        "Describe the tasks that the skill is for.",
    ),
    "shell-server": Rule(
        "WARN",
        "Starts an MCP server through a shell",
        "A shell's arguments are a program of their own, and what that starts is not pinned.",
        "Name the server's program as `command`, and its arguments as `args`.",
    ),
    "unpinned-package": Rule(
        "WARN",
        "Runs a package with no exact version",
        "Each start of the MCP server may fetch other code than was approved.",
        "Give the version, as in `NAME@1.4.2` or `NAME==1.4.2`.",
    ),
    "unpinned-image": Rule(
        "WARN",
        "Runs an image with no digest",
        "Its publisher can move a tag to other code.",
        "Write `NAME@sha256:DIGEST`.",
    ),
    "plain-http": Rule(
        "WARN",
        "Reaches an MCP server over plain HTTP",
        "Anyone on the way can read its headers and change its answers.",
        "Use https. Only loopback needs none.",
    ),
    "written-secret": Rule(
        "FAIL",
        "Has a secret written out in an MCP server's entry",
        "It would stay in Git's history, and be copied to every host's records.",
        "Replace the secret, set a variable to it on the hosts, and write `${VARIABLE}`.",
    ),
    "provider-key": Rule(
        "WARN",
        "Gives an MCP server a model provider's key",
        "The server can spend and read whatever the agent's own account can.",
        "Give it a key of its own, under another name.",
    ),
    "opaque-file": Rule(
        "WARN",
        "Holds a file that cannot be read",
        "Native code, bytecode, macros and encrypted archives can do anything.",
        "Ship the source, or leave the file out with `exclude`.",
    ),
    "unsafe-archive": Rule(
        "WARN",
        "Holds an archive that reaches outside itself",
        "Unpacking it can overwrite or expose any file.",
        "Rebuild the archive with relative paths and no links that leave it.",
    ),
    "audit-limit": Rule(
        "WARN",
        "Is too large or too deep to read in full",
        "What the audit did not read may hold anything.",
        "Read the file yourself, or leave it out with `exclude`.",
    ),
    "unloadable": Rule(
        "FAIL",
        "Cannot be loaded by Hermes",
        "The skill would be installed and never work.",
        "Save SKILL.md as UTF-8, with a string for `name` and a mapping for `metadata.hermes`.",
    ),
    "refused-tree": Rule(
        "FAIL",
        "Cannot be installed",
        "A link that leaves the directory, an unsafe path or an oversized directory has no tree to pin.",
        "Replace the link with a copy, or leave the path out with `exclude`.",
    ),
    "format": Rule(
        "INFO",
        "Departs from the Agent Skills format",
        "Agents find a skill by its `name` and `description`, and some reject what the format does not allow.",
        "Give it valid frontmatter, a lower-case name equal to its directory's, and a short description.",
    ),
    "platforms": Rule(
        "INFO",
        "Has missing or unknown platforms",
        "Hermes hides a skill whose `platforms` match nothing, and offers one without them everywhere.",
        "List `platforms` from linux, macos and windows.",
    ),
    "hard-coded-path": Rule(
        "INFO",
        "Hard-codes its own location",
        "The path is wrong under another home, profile or category.",
        "Write `${HERMES_SKILL_DIR}`.",
    ),
    "missing-file": Rule(
        "INFO", "Names a file that it lacks", "The agent will fail at that step.", "Add the file, or correct the path."
    ),
    "config-shape": Rule(
        "INFO",
        "Declares settings that Hermes ignores",
        "Hermes reads `metadata.hermes.config` only as a list.",
        "Write a list of entries, each with `key` and `description`.",
    ),
    "outside-link": Rule(
        "INFO",
        "Links outside its directory",
        "Only the skill's own directory is installed, so the link will dangle.",
        "Copy the file into the skill, or link to its URL.",
    ),
    "lfs-pointer": Rule(
        "INFO",
        "Holds a Git LFS pointer",
        "The pointer is installed, not the file that it stands for.",
        "Commit the file itself.",
    ),
}
