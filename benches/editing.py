"""How long an editor waits for diagnostics, from `puz lsp`."""

from __future__ import annotations

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from measure import agree, row

EDITS = 50
ALLOWED_MS = 20


class Editor:
    """The client's end of the Language Server Protocol."""

    def __init__(self, server: subprocess.Popen[bytes]) -> None:
        assert server.stdin and server.stdout
        self.requests, self.replies = server.stdin, server.stdout

    def send(self, method: str, params: object, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def receive(self) -> dict[str, Any]:
        length = int(self.replies.readline().split()[1])
        self.replies.readline()
        return dict(json.loads(self.replies.read(length)))

    def diagnostics(self, version: int) -> list[object]:
        while (params := self.receive().get("params", {})).get("version") != version:
            pass
        return list(params["diagnostics"])


def diagnostics(puz: Path, puzzles: Path) -> None:
    """By the clock on the wall, from sending an edit to receiving its diagnostics."""
    genres = [path for path in puzzles.rglob("*.puz") if puzzles / "lib" not in path.parents]
    longest = max(genres, key=lambda path: path.stat().st_size)
    text, document = longest.read_text(), {"uri": longest.as_uri()}
    with subprocess.Popen([puz, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        editor = Editor(server)
        editor.send("initialize", {"capabilities": {}}, id=1)
        editor.send("initialized", {})
        opened = {**document, "languageId": "puz", "version": 0, "text": text}
        editor.send("textDocument/didOpen", {"textDocument": opened})
        version = 0
        for what, added, errors in (("a comment", "# x", 0), ("a mistake", "rule { conected }", 1)):
            times = []
            for _ in range(EDITS):
                version += 1
                edit = {
                    "textDocument": {**document, "version": version},
                    "contentChanges": [{"text": f"{text}{added}{' ' * version}\n"}],
                }
                started = time.perf_counter()
                editor.send("textDocument/didChange", edit)
                found = editor.diagnostics(version)
                times.append(1000 * (time.perf_counter() - started))
                agree(longest.stem, len(found), errors)
            work = f"Diagnostics for {longest.stem}, the longest genre, with {what} added"
            row(work, statistics.median(times), "the time allowed", ALLOWED_MS)
        editor.send("shutdown", None, id=2)
        editor.send("exit", None)
        server.communicate()
