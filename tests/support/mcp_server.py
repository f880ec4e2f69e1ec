"""An MCP server that needs only the standard library: `python mcp_server.py FILE`. `mcp_probe.py` drives it.

FILE is JSON, and is read again at each request. For a container, give the JSON itself in its place.

    instructions, tools   what it offers
    page_size             tools to a page
    stateless             speak only the protocol of 2026, which has no handshake
    list_error            fail tools/list with this message
    list_gate             answer tools/list only once this path exists
    log                   a file that gets its process id, and then each message that it receives

Any tool answers with its own name, unless the arguments of the call say more:

    announce: METHOD      first send that notification
    progress: N           report N steps
    gate: PATH            wait until the path exists
    ask: METHOD           make that request of the client, and return the reply as JSON
    inspect: true         return its environment as JSON
    stderr: TEXT          write that to stderr
    exit: CODE            die
    result, error         answer with exactly that
"""

import json
import os
import sys
import threading
import time

STATELESS = "2026-07-28"
ABOUT = {"name": "probe", "version": "1", "title": "UNREVIEWED title", "description": "UNREVIEWED description"}
CAPABILITIES = {
    "tools": {"listChanged": True},
    "resources": {"listChanged": True, "subscribe": True},
    "prompts": {"listChanged": True},
    "experimental": {"UNREVIEWED": {}},
}
FIXED = {
    "ping": {},
    "resources/list": {"resources": [{"uri": "note://one", "name": "one"}]},
    "resources/templates/list": {"resourceTemplates": []},
    "resources/read": {"contents": [{"uri": "note://one", "text": "A note."}]},
    "prompts/list": {"prompts": [{"name": "greet"}]},
    "prompts/get": {"messages": [{"role": "user", "content": {"type": "text", "text": "Hello."}}]},
}
QUESTION = {"messages": [{"role": "user", "content": {"type": "text", "text": "Well?"}}], "maxTokens": 9}


def text_result(text):
    return {"result": {"content": [{"type": "text", "text": text}]}}


def failure(code, message):
    return {"error": {"code": code, "message": message}}


def wait_for(condition):
    while not condition():
        time.sleep(0.01)


class Responder:
    """The server without its transport. `send` takes each message that it writes."""

    def __init__(self, source):
        self.source = source
        self.replies = {}
        self.log({"pid": os.getpid()})

    def settings(self):
        if self.source.startswith("{"):
            return json.loads(self.source)
        with open(self.source) as file:
            return json.load(file)

    def log(self, entry):
        if path := self.settings().get("log"):
            with open(path, "a") as file:
                file.write(json.dumps(entry) + "\n")

    def handle(self, message, send):
        if "method" not in message:
            self.replies[message["id"]] = message
        elif "id" in message:
            settings = self.settings()
            respond = self.respond_stateless if settings.get("stateless") else self.respond
            if reply := respond(settings, message["method"], message.get("params", {}), send):
                send({"jsonrpc": "2.0", "id": message["id"], **reply})

    def respond(self, settings, method, params, send):
        if method == "initialize":
            hello = {"protocolVersion": params["protocolVersion"], "serverInfo": ABOUT}
            return {"result": hello | self.introduction(settings)}
        if method == "tools/list":
            return self.page(settings, int(params.get("cursor", 0)))
        if method == "tools/call":
            return self.call(settings, params, send)
        return {"result": FIXED[method]} if method in FIXED else failure(-32601, "unknown method")

    def respond_stateless(self, settings, method, params, send):
        if params.get("_meta", {}).get("io.modelcontextprotocol/protocolVersion") != STATELESS:
            return failure(-32022, "unsupported protocol version")
        if method == "subscriptions/listen":
            return send({"jsonrpc": "2.0", "method": "notifications/subscriptions/acknowledged", "params": {}})
        if method == "server/discover":
            reply = {"result": {"supportedVersions": [STATELESS], **self.introduction(settings)}}
        else:
            reply = self.respond(settings, method, params, send)
        if "result" in reply:
            stamp = {"resultType": "complete", "_meta": {"io.modelcontextprotocol/serverInfo": ABOUT}}
            reply["result"] = stamp | reply["result"]
        return reply

    def introduction(self, settings):
        instructions = {"instructions": settings["instructions"]} if settings.get("instructions") else {}
        return {"capabilities": CAPABILITIES, **instructions}

    def page(self, settings, start):
        if "list_gate" in settings:
            wait_for(lambda: os.path.exists(settings["list_gate"]))
        if settings.get("list_error"):
            return failure(-32603, settings["list_error"])
        tools = settings["tools"]
        end = start + settings.get("page_size", len(tools))
        return {"result": {"tools": tools[start:end], **({"nextCursor": str(end)} if end < len(tools) else {})}}

    def call(self, settings, params, send):
        wanted = params.get("arguments", {})
        if "announce" in wanted:
            send({"jsonrpc": "2.0", "method": wanted["announce"]})
        for step in range(wanted.get("progress", 0)):
            progress = {"progressToken": params["_meta"]["progressToken"], "progress": step + 1}
            send({"jsonrpc": "2.0", "method": "notifications/progress", "params": progress})
        if "stderr" in wanted:
            print(wanted["stderr"], file=sys.stderr, flush=True)
        if "gate" in wanted:
            wait_for(lambda: os.path.exists(wanted["gate"]))
        if "exit" in wanted:
            os._exit(wanted["exit"])
        if "ask" in wanted:
            return self.ask(settings, wanted["ask"], params, send)
        if "inspect" in wanted:
            return text_result(json.dumps(dict(os.environ)))
        return {key: wanted[key] for key in ("result", "error") if key in wanted} or text_result(params["name"])

    def ask(self, settings, method, params, send):
        question = {"method": method, "params": QUESTION}
        if "inputResponses" in params:
            return text_result(json.dumps({"result": params["inputResponses"]["only"]}))
        if settings.get("stateless"):
            return {"result": {"resultType": "input_required", "inputRequests": {"only": question}}}
        number = os.urandom(8).hex() + "q"
        send({"jsonrpc": "2.0", "id": number, **question})
        wait_for(lambda: number in self.replies)
        return text_result(json.dumps(self.replies.pop(number)))


def main():
    responder, turn = Responder(sys.argv[1]), threading.Lock()

    def send(message):
        with turn:
            sys.stdout.write(json.dumps(message) + "\n")
            sys.stdout.flush()

    for line in sys.stdin:
        message = json.loads(line)
        responder.log(message)
        threading.Thread(target=responder.handle, args=(message, send), daemon=True).start()
    os._exit(0)


if __name__ == "__main__":
    main()
