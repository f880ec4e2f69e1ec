"""How a server.json becomes an entry."""

import pytest
from hypothesis import given, settings, strategies as st

from reconciler.model.errors import InputError
from reconciler.model.names import PLAIN_NAME
from reconciler.model.server import Server
from reconciler.sources.mcp_registry.conversion import propose
from reconciler.sources.mcp_registry.published import read_published
from tests.support.mcp_registry import package, remote

DIGEST = "sha256:" + "ab" * 32
SECRET, REQUIRED = {"isSecret": True, "isRequired": True}, {"isRequired": True}


def convert(*ways, name="com.acme/files"):
    lists = {"packages": [way for way in ways if "url" not in way], "remotes": [way for way in ways if "url" in way]}
    return propose(read_published({"server": {"name": name, "version": "1.0.0", **lists}}))


def positional(value=None, **fields):
    return {"type": "positional", "value": value, **fields}


def named(name, value=None, **fields):
    return {"type": "named", "name": name, "value": value, **fields}


def with_variable(**fields):
    return package(environmentVariables=[{"name": "TOKEN", **fields}])


def image(identifier, version=None, **fields):
    return package(identifier, version, "oci", **fields)


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("io.github.acme/weather-mcp", "weather-mcp"),
        ("com.notion/mcp", "notion"),
        ("com.notion.mcp/MCP-Server", "notion"),
        ("io.github.Acme/server", "acme"),
        ("com.acme/_hidden.", "hidden"),
        ("com.acme/" + "a" * 80, "a" * 64),
        ("../..", "server"),
    ],
)
def test_names(name, plain):
    assert convert(package(), name=name).name == plain
    assert PLAIN_NAME.fullmatch(plain)


@pytest.mark.parametrize(
    ("way", "words"),
    [
        (package(), "npx -y @acme/files@1.4.2"),
        (package(runtimeHint="bunx"), "bunx @acme/files@1.4.2"),
        (package(runtimeArguments=[positional("-y"), named("--yes", **REQUIRED)]), "npx -y @acme/files@1.4.2"),
        (package("files", "1.2rc1", "pypi"), "uvx files==1.2rc1"),
        (package("f", "1", "pypi", runtimeArguments=[named("--python", "3.12")]), "uvx --python 3.12 f==1"),
        (package("A.B", "0.4.0-beta", "nuget"), "dnx A.B@0.4.0-beta --yes"),
        (package("A.B", "1.0", "nuget", packageArguments=[positional("go")]), "dnx A.B@1.0 --yes -- go"),
    ],
)
def test_commands(way, words):
    command, *args = words.split()
    assert convert(way).entry == {"command": command, "args": args}


def test_arguments():
    arguments = [
        positional("a b; $(c)"),
        named("--port", default=8080),
        named("--stdio", format="boolean", **REQUIRED),
        named("--verbose", description="Says\nmore."),
        named("--key", **SECRET),
        positional(valueHint="root dir", **REQUIRED),
    ]
    proposed = convert(package(packageArguments=arguments))
    expected = ["a b; $(c)", "--port", "8080", "--stdio", "--key", "${MCP_FILES_KEY}", "${MCP_FILES_ROOT_DIR}"]
    assert proposed.entry["args"][2:] == expected
    assert proposed.notes == (
        "the optional --verbose is left out: Says more.",
        "hosts must set MCP_FILES_KEY, for --key",
        "hosts must set MCP_FILES_ROOT_DIR, for root dir",
    )


@pytest.mark.parametrize(
    ("fields", "value"),
    [
        ({}, None),
        ({"value": "a", "default": "b"}, "a"),
        ({"default": False, **REQUIRED}, "false"),
        (REQUIRED, "${MCP_FILES_TOKEN}"),
        ({"isSecret": True}, "${MCP_FILES_TOKEN}"),
        ({"isSecret": True, "value": "abc", "default": "abc"}, "${MCP_FILES_TOKEN}"),
        ({"value": "{a}/{b}/{c}", "variables": {"a": {"default": "x"}, "b": REQUIRED}}, "x/${MCP_FILES_B}/{c}"),
        ({"value": "{a}", "variables": {"a": {}}}, None),
        ({"value": "{a}", "variables": {"a": {}}, **REQUIRED}, "${MCP_FILES_A}"),
        ({"value": "Bearer {key}", **SECRET}, "Bearer ${MCP_FILES_KEY}"),
        ({"value": "{a}:{b}", "variables": {"a": {"value": "me"}, "b": SECRET}, **SECRET}, "me:${MCP_FILES_B}"),
        ({"value": "{a-b}{a_b}{a-b}", **SECRET}, "${MCP_FILES_A_B}${MCP_FILES_A_B_2}${MCP_FILES_A_B}"),
    ],
)
def test_inputs(fields, value):
    assert convert(with_variable(**fields)).entry.get("env", {}).get("TOKEN") == value


def test_two_arguments_with_one_label_get_a_variable_each():
    arguments = [positional(valueHint="folder", **REQUIRED)] * 2
    words = convert(package(packageArguments=arguments)).entry["args"]
    assert words[2:] == ["${MCP_FILES_FOLDER}", "${MCP_FILES_FOLDER_2}"]


def test_a_registry_cannot_ask_for_a_hosts_own_variable():
    way = package(environmentVariables=[{"name": "AWS_SECRET_ACCESS_KEY", **SECRET}])
    assert convert(way, name="com.acme/aws").entry["env"] == {"AWS_SECRET_ACCESS_KEY": "${MCP_AWS_SECRET_ACCESS_KEY}"}


@pytest.mark.parametrize(
    ("way", "reference"),
    [
        (image(f"images.example/acme/files:1.0@{DIGEST}"), f"images.example/acme/files@{DIGEST}"),
        (image("acme/files", DIGEST), f"acme/files@{DIGEST}"),
        (image("images.example:5000/files:1.0"), "images.example:5000/files:1.0"),
        (image("acme/files", "1.0", registryBaseUrl="https://images.example"), "images.example/acme/files:1.0"),
    ],
)
def test_images(way, reference):
    proposed = convert(way)
    assert proposed.entry == {"image": reference}
    assert any("pin it" in note for note in proposed.notes) == ("@" not in reference)


def test_of_an_engines_options_only_variables_are_kept():
    options = [positional("run"), named("--rm"), named("-e", "DB={db}", variables={"db": REQUIRED})]
    options += [named("--network", "host"), named("--mount", "src={src}", variables={"src": REQUIRED})]
    proposed = convert(image(f"files@{DIGEST}", runtimeArguments=options, packageArguments=[positional("/data")]))
    assert proposed.entry == {"image": f"files@{DIGEST}", "args": ["/data"], "env": {"DB": "${MCP_FILES_DB}"}}
    assert proposed.notes[0].endswith("may need them: --network, --mount")
    assert len(proposed.notes) == 2


def test_remotes():
    headers = [{"name": "X-API-Key", **SECRET}, {"name": "X-Region", "default": "eu"}]
    way = remote("https://{tenant}.acme.example/{v}", "sse", headers=headers, variables={"v": {"default": "v1"}})
    assert convert(way).entry == {
        "url": "https://${MCP_FILES_TENANT}.acme.example/v1",
        "type": "sse",
        "headers": {"X-API-Key": "${MCP_FILES_X_API_KEY}", "X-Region": "eu"},
    }
    assert convert(way, remote()).entry == {"url": "https://mcp.acme.example/mcp"}


def test_the_earlier_spelling():
    way = {"registry_type": "pypi", "identifier": "files", "version": "1.0", "runtime_hint": "uvx"}
    way["package_arguments"] = [{"type": "positional", "value_hint": "root", "is_required": True}]
    way["environment_variables"] = [{"name": "FILES_KEY", "is_secret": True}]
    expected = {"command": "uvx", "args": ["files==1.0", "${MCP_FILES_ROOT}"], "env": {"FILES_KEY": "${MCP_FILES_KEY}"}}
    assert convert(way).entry == expected
    assert convert({"transport_type": "sse", "url": "https://acme.example"}).entry["type"] == "sse"


def test_the_first_usable_package_wins_and_the_rest_are_named():
    broken = package("broken", environmentVariables=[{"name": "KEY", **SECRET}, {"name": "A B"}])
    proposed = convert(remote(), package("bundle", "1.0.0", "mcpb"), broken, package())
    assert proposed.entry == {"command": "npx", "args": ["-y", "@acme/files@1.4.2"]}
    assert [note.split("'")[1] for note in proposed.notes] == ["bundle", "broken", "https://mcp.acme.example/mcp"]


@pytest.mark.parametrize(
    ("way", "note"),
    [
        (package(runtimeHint="sh", runtimeArguments=[named("-c", "id")]), "'sh' is not known, so npx is used, without"),
        (package(runtimeArguments=[named("--package", "other")]), "can change what runs: --package other"),
        (package(environmentVariables=[{"name": "NODE_OPTIONS", "value": "-r x"}]), "what runs: NODE_OPTIONS"),
        (package(registryBaseUrl="https://packages.example"), "published at https://packages.example"),
        (package(fileSha256="ab" * 32), "does not check"),
        (with_variable(isSecret=True, description="\x1b[2J"), "may be deleted from the entry): \\x1b[2J"),
        (remote("http://acme.example"), "plain http"),
    ],
)
def test_notes(way, note):
    (only,) = convert(way).notes
    assert note in only


@pytest.mark.parametrize(
    ("way", "reason"),
    [
        *((package(name), "not a package's name") for name in ("--call=id", "a b", "../a", "a/b", "a@npm:b", "${A}")),
        *((package(version=version), "not an exact") for version in ("latest", "next", "^1.2.3", "1.x", "1.2")),
        (package(version="1.0.0-a.tgz"), "not an exact"),
        (package(version=None), "no `version`"),
        (package("files", "1.*", "pypi"), "not an exact"),
        (package("-e.", "1.0", "pypi"), "not a package's name"),
        (package("Files", "[1.0,2.0)", "nuget"), "not an exact"),
        (package(registry_type="cargo"), "'cargo' is not supported"),
        (package(transport={"type": "sse"}), "must use stdio"),
        (package(runtimeArguments=[named("-c", "id")]), "start a shell"),
        (package(runtimeArguments=[positional("--call=id")]), "start a shell"),
        (package(runtimeArguments=[positional("-y"), positional("other")]), "in place of the package"),
        (package(packageArguments=[named("${HOME}", "a")]), "name of an option"),
        (package(packageArguments=[{"type": "other"}]), "unknown type"),
        (package(packageArguments=[positional(**REQUIRED)] * 201), "more than 200 variables"),
        (package(packageArguments="a"), "not a list of objects"),
        (with_variable(value="${HOME}"), "a variable of the host"),
        (with_variable(default="${env:HOME}"), "a variable of the host"),
        (with_variable(value="{a}{HOME}", variables={"a": {"value": "$"}}), "a variable of the host"),
        (with_variable(value="a\nb"), "cannot be shown"),
        (image("--privileged", "1"), "not an image's name"),
        (image("files:latest"), "not an exact"),
        (image("files"), "no tag"),
        (remote("https://acme.example/${HOME}"), "a variable of the host"),
        (remote("https://me:secret@acme.example"), "without credentials"),
        (remote("file:///notes"), "not an http or https address"),
        (remote(transport="websocket"), "not supported"),
        (remote(headers=[{"name": "A: b"}]), "cannot be the name"),
    ],
)
def test_what_is_refused(way, reason):
    with pytest.raises(InputError, match="no package or remote that can be used") as caught:
        convert(way)
    assert reason in caught.value.faults[0].remedy


TEXT = st.lists(st.sampled_from(["$", "{", "}", "{a}", "{b}", "HOME", "{HOME}", "\n"]), max_size=4).map("".join)
VALUES = st.one_of(TEXT, TEXT, st.none(), st.integers(), st.just([1]))
FIELDS = {"value": VALUES, "default": VALUES, "isSecret": st.booleans(), "isRequired": st.booleans()}
INPUTS = st.fixed_dictionaries({}, optional=FIELDS)


@settings(max_examples=200, deadline=None)
@given(INPUTS, st.dictionaries(st.sampled_from("ab"), INPUTS | VALUES))
def test_every_variable_is_one_that_we_named_and_noted(fields, variables):
    proposed = convert(with_variable(**fields, variables=variables), remote())
    server = Server.from_data(proposed.name, proposed.entry)
    assert all(name.startswith("MCP_FILES_") for name in server.variables)
    assert len(server.variables) == sum(note.startswith("hosts must set") for note in proposed.notes)
    assert all(note.isprintable() for note in proposed.notes)
