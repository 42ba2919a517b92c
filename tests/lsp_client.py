"""A small editor: it drives a real `motjuste-lsp` process, and applies edits by the protocol's own rules."""

import itertools
import json
import os
import queue
import re
import subprocess
import sys
import threading
import time

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
CURSOR = "|"
CAPABILITIES = {
    "window": {"workDoneProgress": True},
    "workspace": {"applyEdit": True},
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
}


def position_of(text, offset, encoding="utf-16"):
    *above, line = re.split("\r\n|\r|\n", text[:offset])
    codec, width = CODECS[encoding]
    return {"line": len(above), "character": len(line.encode(codec)) // width}


def applied(text, edits, encoding="utf-16"):
    offsets = {tuple(position_of(text, at, encoding).values()): at for at in reversed(range(len(text) + 1))}
    spans = [[offsets[end["line"], end["character"]] for end in edit["range"].values()] for edit in edits]
    for (start, end), edit in sorted(zip(map(sorted, spans), edits, strict=True), key=lambda pair: pair[0])[::-1]:
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Editor:
    def __init__(self, home, settings=None, name="test", encoding="utf-16", capabilities=CAPABILITIES, early=()):
        """`early` holds messages to send before `initialize`."""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "motjuste_lsp", "--stdio"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"MOTJUSTE_HOME": str(home)},
        )
        self.encoding, self.heard, self._replies = encoding, [], {}
        self._inbox, self._numbers = queue.Queue(), itertools.count(1)
        threading.Thread(target=self._listen, daemon=True).start()
        for message in early:
            self.send(**message)
        hello = {"processId": None, "clientInfo": {"name": name}, "initializationOptions": settings}
        hello["capabilities"] = capabilities | {"general": {"positionEncodings": [encoding]}}
        self.capabilities = self.request("initialize", hello)["capabilities"]
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.request("shutdown", None)
        self.notify("exit", None)
        self.process.stdin.close()
        self.log = self.process.stderr.read().decode()
        assert self.process.wait(30) == 0 and "Traceback" not in self.log and "File" not in self.log, self.log

    def _listen(self):
        """Fails on any byte that is not the protocol's."""
        output = self.process.stdout
        while header := output.readline():
            length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1])
            while output.readline().strip():
                pass
            self._inbox.put(json.loads(output.read(length)))

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, params):
        self.send(method=method, params=params)

    def start(self, method, params):
        self.send(id=(number := next(self._numbers)), method=method, params=params)
        return number

    def reply(self, number):
        while number not in self._replies:
            self._take()
        return self._replies.pop(number)

    def request(self, method, params):
        reply = self.reply(self.start(method, params))
        assert "error" not in reply, reply
        return reply.get("result")

    def wait_for(self, method, holding=""):
        """The first such message from the server, which is then forgotten."""
        while not (found := [m for m in self.heard if m["method"] == method and holding in json.dumps(m)]):
            self._take()
        self.heard.remove(found[0])
        return found[0]

    def _take(self):
        message = self._inbox.get(timeout=120)
        if "method" not in message:
            self._replies[message["id"]] = message
            return
        self.heard.append(message)
        if message["method"] == "window/workDoneProgress/create":
            self.send(id=message["id"], result=None)

    def open(self, marked, language="markdown"):
        """One | in the text is the cursor, and two are a selection. With none, the cursor is at the end."""
        self.uri, self.text = f"file:///draft-{next(self._numbers)}", marked.replace(CURSOR, "")
        marks = [mark.start() - n for n, mark in enumerate(re.finditer(re.escape(CURSOR), marked))] or [len(marked)]
        start, end = (position_of(self.text, offset, self.encoding) for offset in (marks[0], marks[-1]))
        self.document, self.range = {"textDocument": {"uri": self.uri}}, {"start": start, "end": end}
        opened = {"uri": self.uri, "languageId": language, "version": 1, "text": self.text}
        self.notify("textDocument/didOpen", {"textDocument": opened})
        return self

    def change(self, span, text):
        versioned = {"uri": self.uri, "version": next(self._numbers)}
        self.notify(
            "textDocument/didChange", {"textDocument": versioned, "contentChanges": [{"range": span, "text": text}]}
        )

    def at_cursor(self):
        return self.document | {"position": self.range["end"]}

    def complete(self):
        return self.request("textDocument/completion", self.at_cursor())

    def hover(self):
        return self.request("textDocument/hover", self.at_cursor())

    def actions(self, **context):
        params = self.document | {"range": self.range, "context": {"diagnostics": [], **context}}
        return self.request("textDocument/codeAction", params)

    def run(self, command, *arguments):
        return self.request("workspace/executeCommand", {"command": command, "arguments": arguments})

    def loaded(self):
        self.open("??a warm drink")
        while "data" not in (first := self.complete()["items"][0]):
            assert first["label"].endswith("…") and "No word" not in first["label"], first["label"]
            time.sleep(0.2)
        return self

    def workers(self):
        """The ids of the server's child processes."""
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True, check=False)
        return list(map(int, listed.stdout.split()))

    def accepting(self, item):
        """The text once a completion or an action is chosen."""
        if "edit" in item:
            return applied(self.text, item["edit"]["changes"][self.uri], self.encoding)
        return applied(self.text, [item["textEdit"], *item.get("additionalTextEdits", [])], self.encoding)
