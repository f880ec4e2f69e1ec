"""Serving the tools on standard input and output."""

import signal
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import anyio
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from reconciler import __version__
from reconciler.model.errors import Fault, ReconcilerError, disk_fault
from reconciler.servers.builtin.cutting import as_text
from reconciler.servers.builtin.invoking import answer_to
from reconciler.servers.builtin.projects import project_of
from reconciler.servers.builtin.roots import QUESTION, roots_of
from reconciler.servers.builtin.tool import Answer, Tool, ToolCall
from reconciler.servers.builtin.tools import INSTRUCTIONS, TOOLS
from reconciler.servers.failures import run
from reconciler.servers.stdio import agent_streams


class Service(NamedTuple):
    home: Path
    tools: Collection[str]
    roots: Sequence[Path]  # for an agent that gives none
    permit: Callable[[str], Sequence[str]]
    """The policy's directories of projects, at each call of that tool. Raises when the host no longer allows it."""


def serve(service: Service) -> None:
    """Returns when the agent closes stdin or signals us. Call it in the main thread."""
    run(lambda: _serve(service))


async def _serve(service: Service) -> None:
    handlers = _Handlers(service, {name: tool for name, tool in TOOLS.items() if name in service.tools})
    server = Server(
        "reconcile",
        version=__version__,
        instructions=INSTRUCTIONS,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
    )
    # Signals are caught until every call has been ended: an agent may send several.
    with (
        anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT, signal.SIGHUP) as signals,
        agent_streams() as streams,
    ):
        async with anyio.create_task_group() as tasks:

            async def end_at_signal() -> None:
                await anext(signals)
                tasks.cancel_scope.cancel()

            tasks.start_soon(end_at_signal)
            await server.run(*streams, server.create_initialization_options())
            tasks.cancel_scope.cancel()


class _Handlers(NamedTuple):
    service: Service
    tools: Mapping[str, Tool]

    async def list_tools(self, _context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_definition(name, tool) for name, tool in self.tools.items()])

    async def call_tool(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        tool = self.tools.get(params.name)
        if tool is None:
            offered = ", ".join(self.tools)
            raise MCPError(types.INVALID_PARAMS, f"There is no such tool here. Those offered are: {offered}.")
        try:
            allowed = self.service.permit(params.name)
            call = ToolCall(tool.checked(params.arguments or {}), self.service.home)
            if tool.project != "unused":
                roots = await roots_of(context, params)
                if roots is None:
                    return QUESTION
                call = _in_project(call, tool, roots or self.service.roots, allowed)
            answer = await _answer(tool, call)
        except ReconcilerError as error:
            answer = _errors(error.faults)
        except OSError as error:
            answer = _errors([disk_fault(error)])
        content = types.TextContent(text=as_text(answer, tool.when_cut))
        return types.CallToolResult(content=[content], is_error=_is_failure(answer))


def _definition(name: str, tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=tool.read_only)
    return types.Tool(name=name, description=tool.description, input_schema=tool.schema, annotations=hints)


def _in_project(call: ToolCall, tool: Tool, roots: Sequence[Path], allowed: Sequence[str]) -> ToolCall:
    given = call.arguments.get("project")
    try:
        return call._replace(project=project_of(given, roots, allowed))
    except ReconcilerError:
        if given or tool.project == "required":
            raise
        return call


async def _answer(tool: Tool, call: ToolCall) -> Answer:
    preparation = tool.preparation(call)
    if preparation and _is_failure(prepared := await answer_to(preparation, call.home)):
        return prepared
    answer = await answer_to(tool.invocation(call), call.home)
    return answer if _is_failure(answer) else tool.finish(answer, call)


def _is_failure(answer: Answer) -> bool:
    """A skill that is held and a script that fails are answers. After three failures Hermes shuns a server."""
    return answer.keys() == {"errors"}


def _errors(faults: Sequence[Fault]) -> Answer:
    return {"errors": [{"code": fault.code, "message": str(fault), "remedy": fault.remedy} for fault in faults]}
