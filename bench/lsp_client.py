"""A small client of the Language Server Protocol, for benchmarks and tests."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {}},
    }
}


class Client:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self.server = subprocess.Popen(
            [*command, "--log=error", "--background-index=false"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.count = 0
        self.opened: set[Path] = set()
        root = Path.cwd().as_uri()
        self.request("initialize", {"rootUri": root, "capabilities": CAPABILITIES})
        self.send({"method": "initialized", "params": {}})

    def close(self) -> None:
        self.request("shutdown", {})
        self.send({"method": "exit"})
        if status := self.server.wait():
            raise RuntimeError(f"the server exited with {status}")

    def send(self, message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Json:
        assert self.server.stdout
        header = self.server.stdout.readline()
        if not header:
            raise RuntimeError(f"the server ended with {self.server.wait()}")
        self.server.stdout.readline()
        message: Json = json.loads(self.server.stdout.read(int(header.split()[1])))
        return message

    def request(self, method: str, params: Json) -> Any:
        self.count += 1
        self.send({"id": self.count, "method": method, "params": params})
        while (message := self.receive()).get("id") != self.count:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def show(self, file: Path, text: str, at_once: bool = True) -> list[Json]:
        """Opens or changes a buffer, and waits for its diagnostics.

        Editors do not ask for them at once, so clangd first waits for more keys.
        """
        self.count += 1
        document = {"uri": file.as_uri(), "version": self.count}
        params: Json
        if file in self.opened:
            method = "didChange"
            params = {"contentChanges": [{"text": text}]}
            if at_once:
                params["wantDiagnostics"] = True
        else:
            method, params = "didOpen", {}
            document |= {"text": text, "languageId": "cuda-cpp"}
            self.opened.add(file)
        params["textDocument"] = document
        self.send({"method": f"textDocument/{method}", "params": params})
        while (reply := self.receive().get("params", {})).get("version") != self.count:
            pass
        return list(reply["diagnostics"])
