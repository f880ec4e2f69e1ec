"""The tools that take a model from a task to a skill, and to what its scripts make."""

import shlex

from reconciler.servers.builtin.tool import Answer, Invocation, Tool, ToolCall, text, texts

_TASK = text("The task, in the user's words. It is only recorded.")
_PATH = text("The skill's directory in its index. Only when an error says that copies of its name differ.")
_OF_A_SKILL = ("name", "digest", "sandboxed", "skill_dir")
_HOW_TO_FOLLOW = (
    "Follow `text`. Where it runs a script, with `reconcile run` or without, call the run tool instead: "
    "--input is its `inputs`, and --output its `output`. The show tool reads a skill's other files."
)


def _discover(call: ToolCall) -> Invocation:
    repo = [f"--repo={call.project}"] if call.project else []
    return Invocation(["discover"], [*call.options(task="task", top="top"), *repo])


def _refresh(call: ToolCall) -> Invocation | None:
    """This `--confirm` only pulls catalogues, and admits no skill."""
    return Invocation(["refresh"], ["--confirm"]) if call.arguments.get("refresh") else None


DISCOVER = Tool(
    description=(
        "Find skills (instructions and scripts for one kind of task) on this host and in its allowed indexes. Call it "
        "before a task that needs know-how about a product, a file format or a procedure. `candidates` are sure "
        "matches and `related` are weaker ones: choose by `description`, or work without a skill. Next, by the "
        "match's `location`: for `index`, call vet with its `identifier`; for `installed` or `vault`, call inject "
        "with its `name`. If `warnings` say that a catalogue is missing or old, call this again with `refresh`."
    ),
    parameters={
        "task": text("What needs doing, in any words. Name the products and file formats."),
        "top": {"type": "integer", "minimum": 1, "maximum": 50, "description": "The most matches to list."},
        "refresh": {"type": "boolean", "description": "Pull the indexes' catalogues first, which may take minutes."},
    },
    required=["task"],
    invocation=_discover,
    preparation=_refresh,
    when_cut="Ask for fewer, with `top`.",
    project="optional",
    read_only=True,
)


def _show(call: ToolCall) -> Invocation:
    return Invocation(["show"], ["--on-host", *call.options(file="file", path="path")], [call.arguments["name"]])


def _shown(answer: Answer, call: ToolCall) -> Answer:
    """A model that has read a skill can follow it, so it reads only what the gate admits."""
    if not answer["usable"]:
        return answer | {"text": None, "note": "Its text is withheld until it is admitted. vet says what that takes."}
    offset = int(call.arguments.get("offset", 0))
    return answer | {"text": answer["text"] and answer["text"][offset:]}


SHOW = Tool(
    description=(
        "Read one file of a skill that is installed, vetted or in an allowed index, with the list of its `files` and "
        "the audit's `verdict` and `findings`. Use it to choose between matches, or to read a file that a skill "
        "refers to. It admits nothing. `text` is null for a binary file, and for a skill that is blocked or still "
        "needs a person's confirmation. To use a skill, call vet and then inject."
    ),
    parameters={
        "name": text("The skill's `identifier` from discover, or its name."),
        "file": text("Its path in the skill. Default: SKILL.md."),
        "offset": {"type": "integer", "minimum": 0, "description": "The characters of `text` to skip."},
        "path": _PATH,
    },
    required=["name"],
    invocation=_show,
    finish=_shown,
    when_cut="For the rest of `text`, call this again with its `kept` added to `offset`.",
    read_only=True,
)


def _vet(call: ToolCall) -> Invocation:
    return Invocation(["vet"], call.options(name="name", task="task", path="path"))


def _vetted(answer: Answer, call: ToolCall) -> Answer:
    """The person's shell may have another home than this server."""
    for result in answer["results"]:
        words = shlex.split(result["confirm_command"] or "")
        if words and "--home" not in words:
            result["confirm_command"] = shlex.join([*words, "--home", str(call.home)])
    return answer


VET = Tool(
    description=(
        "Fetch and audit a skill that discover found, and keep it on this host if the policy admits it. Act on "
        "`results[0].status`. `approved` or `reused`: call inject with its `name`. `awaiting_confirmation`: only a "
        "person can admit it. Show them its `findings` and the `confirm_command` that they would run, never run that "
        "yourself, and work without the skill until they have. `blocked` or `error`: say why, and work without it."
    ),
    parameters={"name": text("The skill's `identifier` from discover."), "task": _TASK, "path": _PATH},
    required=["name"],
    invocation=_vet,
    finish=_vetted,
    when_cut="A person sees every finding with `reconcile vet`.",
)


def _inject(call: ToolCall) -> Invocation:
    engine = call.arguments.get("engine", "text")
    return Invocation(["inject"], [*call.options(name="names", task="task"), f"--engine={engine}"])


def _injected(answer: Answer, call: ToolCall) -> Answer:
    if "engine" in call.arguments:
        return answer
    return {
        "note": _HOW_TO_FOLLOW,
        "skills": [{key: skill[key] for key in _OF_A_SKILL} for skill in answer["skills"]],
        "warning": answer["warning"],
        "text": answer["prompt_prefix"],
    }


INJECT = Tool(
    description=(
        "Get skills that are installed or vetted, verified and ready to use. Without `engine` you get their `text`: "
        "follow it yourself, and call run for each script that it tells you to run. With `engine` you get what "
        "hands them to that coding agent, and `note` says where that goes on its command line."
    ),
    parameters={
        "names": texts("Each skill's `name`, without its index.") | {"minItems": 1},
        "engine": text("Only to hand the task on: claude-code, codex, hermes, opencode or antigravity."),
        "task": text("The task, in the user's words. A skill's text may have a place for it."),
    },
    required=["names"],
    invocation=_inject,
    finish=_injected,
    when_cut=(
        "Inject fewer skills, or read the rest of SKILL.md with show. Hand on nothing that was cut: "
        "`reconcile inject --name NAME --engine ENGINE --json` prints it whole."
    ),
    read_only=True,
)


def _run(call: ToolCall) -> Invocation:
    script = call.arguments["script"]
    if script.startswith("-"):  # `run` takes some options between NAME and SCRIPT
        script = f"./{script}"
    return Invocation(
        command=["run"],
        options=[*call.options(task="task", input="inputs", output="output"), f"--work-within={call.project}"],
        operands=[call.arguments["name"], script, *call.arguments.get("args", ())],
        stdin=call.arguments.get("stdin", ""),
        directory=call.project,
    )


RUN = Tool(
    description=(
        "Run a script of an installed or vetted skill in a container. Call inject first, to learn its scripts and "
        "their arguments. Unless the skill was granted more, the script has no network, sees only the files in "
        "`inputs`, and can keep only what it writes below `output`. In `args`, write those paths as they are in the "
        "project. Returns `exit_code`, `stdout`, `stderr`, and `written`: the files that it left in the project."
    ),
    parameters={
        "name": text("The skill's `name`, without its index."),
        "script": text("Its path in the skill, such as scripts/convert.py."),
        "args": texts("The script's arguments, one word each. No shell reads them."),
        "inputs": texts("The project's files and directories that the script may read."),
        "output": text("The project's directory that gets the files which the script writes there."),
        "stdin": text("The script's standard input."),
        "task": _TASK,
    },
    required=["name", "script"],
    invocation=_run,
    when_cut="Have the script write to a file below `output`, and read that.",
    project="required",
)
