"""An agent's side of MCP over stdio, message by message.

with Client(command) as agent:
    agent.initialize()
    agent.tools()            # their names
    agent.call("add")        # the whole reply, with `result` or `error`
"""

import contextlib
import itertools
import json
import queue
import subprocess
import tempfile
import threading

PATIENCE = 60


def text_of(reply):
    return reply["result"]["content"][0]["text"]


class Client:
    def __init__(self, command, env=None):
        self._stderr = tempfile.NamedTemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._stderr, env=env)
        self.unread = []  # what has arrived, and no test has taken
        self._numbers = itertools.count(1)
        self._arriving = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            with contextlib.suppress(OSError):
                self.process.stdin.close()
            self.ended()
        finally:
            self.process.kill()
            self._stderr.close()

    def initialize(self, **capabilities):
        hello = {"protocolVersion": "2025-06-18", "clientInfo": {"name": "test", "version": "1"}}
        result = self.request("initialize", capabilities=capabilities, **hello)["result"]
        self.send(method="notifications/initialized")
        return result

    def tools(self):
        return [tool["name"] for tool in self.request("tools/list")["result"]["tools"]]

    def call(self, name, **arguments):
        return self.request("tools/call", name=name, arguments=arguments)

    def request(self, method, **params):
        return self.reply(self.begin(method, **params))

    def begin(self, method, **params):
        number = next(self._numbers)
        self.send(id=number, method=method, params=params)
        return number

    def reply(self, number):
        return self._take(lambda message: message.get("id") == number and "method" not in message)

    def told(self, method):
        """The next notification or request with that method."""
        return self._take(lambda message: message.get("method") == method)

    def send(self, **message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def ended(self):
        return self.process.wait(PATIENCE)

    def stderr(self):
        with open(self._stderr.name) as file:
            return file.read()

    def _take(self, wanted):
        while not (found := [message for message in self.unread if wanted(message)]):
            line = self._arriving.get(timeout=PATIENCE)
            assert line, f"the server closed its output:\n{self.stderr()}"
            self.unread.append(json.loads(line))
        self.unread.remove(found[0])
        return found[0]

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._arriving.put(line)
        self._arriving.put(None)
