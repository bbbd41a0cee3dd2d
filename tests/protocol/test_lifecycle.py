"""Starting, ending, transports, and messages that are broken."""

import json
import re
import resource
import socket
import subprocess
import sys
import unittest
from pathlib import Path

from harness import CANVAS, PATIENCE, SANITIZED, Case, codes, long_chapter, place
from lsp_client import Json, ResponseError, framed, position

INITIALIZE = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}


class Ending(Case):
    def test_exit_is_0_after_shutdown_with_null_or_absent_params(self) -> None:
        for params in ({"params": None}, {}):
            client = self.start()
            client.send({"id": 99, "method": "shutdown", **params})
            self.assertIsNone(client.result(99))
            client.send({"method": "exit", **params})
            self.assertEqual(client.process.wait(PATIENCE), 0)

    def test_exit_is_1_without_shutdown(self) -> None:
        self.start().notify("exit")
        self.assertEqual(self.client.process.wait(PATIENCE), 1)

    def test_exits_when_its_input_closes(self) -> None:
        self.start().process.stdin.close()
        self.assertEqual(self.client.process.wait(PATIENCE), 1)

    def test_exits_when_the_client_process_is_gone(self) -> None:
        for by_flag in (True, False):
            with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
                client = self.launch(f"--clientProcessId={editor.pid}") if by_flag else self.launch()
                client.initialize(processId=None if by_flag else editor.pid)
                editor.communicate(b"\n")
            self.assertEqual(client.process.wait(PATIENCE), 1)

    def test_requests_before_initialize_and_after_shutdown_fail(self) -> None:
        self.client = self.launch("--stdio")
        self.assert_fails(-32002, "textDocument/hover")
        self.client.initialize()
        self.assert_fails(-32600, "initialize", {"capabilities": {}})
        self.client.request("shutdown")
        self.assert_fails(-32600, "textDocument/hover")

    def test_a_whole_session_sent_at_once_is_answered_in_full(self) -> None:
        document = {"uri": self.uri("a.codex"), "version": 1, "text": CANVAS}
        hover = {"textDocument": document, "position": place(CANVAS, "double :")}
        script = self.write(
            "session",
            b"".join(
                framed(json.dumps(message).encode())
                for message in (
                    INITIALIZE,
                    {"method": "textDocument/didOpen", "params": {"textDocument": document}},
                    {"id": 2, "method": "textDocument/hover", "params": hover},
                    {"id": 3, "method": "shutdown"},
                    {"method": "exit"},
                )
            ),
        )
        with script.open() as stream:
            done = self.command(stdin=stream)
        self.assertEqual(done.returncode, 0)
        self.assertIn("publishDiagnostics", done.stdout)
        self.assertLess(done.stdout.index("double : Integer -> Integer"), done.stdout.index('"id":3'))


class Transports(Case):
    def serve(self, listener: socket.socket, argument: str) -> None:
        with listener:
            listener.settimeout(PATIENCE)
            client = self.launch(argument)
            with listener.accept()[0] as connection:
                client.read_fd = client.write_fd = connection.fileno()
                self.assertEqual(client.initialize()["serverInfo"]["name"], "codex-lsp")
                self.assertEqual(client.shut_down(), 0)

    def test_pipe(self) -> None:
        path = str(self.folder / "lsp.sock")
        self.serve(socket.create_server(path, family=socket.AF_UNIX), f"--pipe={path}")

    def test_socket(self) -> None:
        listener = socket.create_server(("127.0.0.1", 0))
        self.serve(listener, f"--socket={listener.getsockname()[1]}")

    def test_a_client_that_is_not_listening_is_named(self) -> None:
        done = self.command(f"--pipe={self.folder / 'nobody'}")
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot reach the client", done.stderr)


class BrokenMessages(Case):
    def error_for(self, data: bytes) -> Json:
        client = self.start()
        client.write(data)
        error = client.wait(lambda message: "error" in message)["error"]
        self.assertIn("double : Integer", self.hover(self.open("a.codex", CANVAS), CANVAS, "double :"))
        return error

    def test_each_gets_an_error_and_the_server_lives(self) -> None:
        for data, code, cause in (
            (framed(b'{"id": 1, '), -32700, "not JSON"),
            (framed(b""), -32700, "not JSON"),
            (framed(b'{"method": "\xff"}'), -32700, "UTF-8"),
            (framed(b"[1, 2]"), -32600, "object"),
            (framed(b'{"id": 70}'), -32600, "no method"),
            (framed(b'{"id": [], "method": "x"}'), -32600, "id"),
            (framed(b"[" * 1_000_000 + b"]" * 1_000_000), -32700, "256 levels"),
            (b"Content-Length: many\r\n\r\n{}", -32700, "Content-Length"),
            (b"Content-Length: -4\r\n\r\n{}", -32700, "Content-Length"),
            (b"Content-Type: text\r\n\r\n{}", -32700, "Content-Length"),
            (framed(b" " * (128 * 2**20 + 1)), -32700, "128 MB"),
        ):
            with self.subTest(data=data[:40]):
                error = self.error_for(data)
                self.assertEqual(error["code"], code)
                self.assertIn(cause, error["message"])

    def test_a_message_may_arrive_a_byte_at_a_time_with_other_headers(self) -> None:
        client = self.launch()
        content = json.dumps(INITIALIZE).encode()
        for byte in b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n%b" % (
            len(content),
            content,
        ):
            client.write(bytes([byte]))
        self.assertIn("capabilities", client.result(1))

    def test_wrong_params_and_unknown_methods(self) -> None:
        self.start()
        self.assert_fails(-32602, "textDocument/hover", {"textDocument": 3})
        self.assert_fails(-32601, "textDocument/nothing")

    @unittest.skipIf(SANITIZED, "a sanitizer cannot run out of memory and go on")
    def test_a_request_that_fails_inside_is_logged_and_the_next_works(self) -> None:
        huge = self.write("../huge.codex", " " * 60_000_000)
        pid = self.start().process.pid
        uri = self.open("a.codex", CANVAS)
        self.client.diagnostics(uri)
        used = int(re.search(r"VmData:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) << 10
        resource.prlimit(pid, resource.RLIMIT_DATA, (used + 30_000_000,) * 2)
        self.assert_fails(
            -32603, "textDocument/hover", {"textDocument": {"uri": huge.as_uri()}, "position": position(0, 0)}
        )
        self.assertIn("textDocument/hover failed", self.client.notification("window/logMessage")["message"])
        self.assertIn("double : Integer", self.hover(uri, CANVAS, "double :"))

    def test_notifications_and_stray_responses_get_no_answer(self) -> None:
        client = self.start()
        client.notify("$/unknown", {})
        client.notify("$/cancelRequest", {"id": 1234})
        client.notify("textDocument/didChange", {"textDocument": 3})
        client.send({"id": 555, "result": None})
        client.request("shutdown")
        self.assertEqual([message["method"] for message in client.inbox], ["window/logMessage"])


class Scheduling(Case):
    def test_a_cancelled_run_answers_once_and_blocks_no_hover(self) -> None:
        text = "Chapter: Spin\n\n  spin : Integer -> Integer\n  spin (n) = spin n\n\n  opening : Integer\n  opening = spin 0\n"
        client = self.start()
        uri = self.open("spin.codex", text)
        argument = {"uri": uri, "position": place(text, "opening :")}
        run = client.ask("workspace/executeCommand", {"command": "codex.verify", "arguments": [argument]})
        self.assertIn("spin : Integer -> Integer", self.hover(uri, text, "spin :"))
        client.notify("$/cancelRequest", {"id": run})
        with self.assertRaises(ResponseError) as caught:
            client.result(run)
        self.assertEqual(caught.exception.code, -32800)
        client.request("shutdown")
        self.assertNotIn(run, [message.get("id") for message in client.inbox])

    def test_edits_cancel_no_request_and_each_sees_its_own_text(self) -> None:
        client = self.start()
        uri = self.open("a.codex", "")
        asked = []
        for n in range(60):
            client.change(uri, {"text": f"Chapter: A\n\n  name-{n} : Integer\n  name-{n} = 1\n"})
            asked.append(client.ask("textDocument/hover", {"textDocument": {"uri": uri}, "position": position(2, 3)}))
        for n, request in enumerate(asked):
            self.assertIn(f"name-{n} : Integer", client.result(request)["contents"]["value"])
        self.assertEqual(client.diagnostics(uri), [])

    def test_a_client_that_stops_reading_loses_no_answer(self) -> None:
        client = self.start()
        text = long_chapter(200).replace("x + ", "y + ")
        uri = self.open("long.codex", text)
        params = {"textDocument": {"uri": uri}, "position": place(text, "step-7 :")}
        asked = []
        for n in range(1500):
            asked.append(client.ask("textDocument/hover", params))
            if n % 50 == 0:
                client.edit(uri, position(1, 0), position(1, 0), " ")
        self.assertEqual(codes(client.diagnostics(uri)).count("CDX3002"), 200)
        self.assertEqual(len({json.dumps(client.result(request)) for request in asked}), 1)

    def test_indexing_reports_progress_and_ends_it(self) -> None:
        self.write("src/Long.codex", long_chapter(150))
        client = self.start({"window": {"workDoneProgress": True}})
        token = client.notification("window/workDoneProgress/create")["token"]
        begin = client.notification("$/progress")
        self.assertEqual((begin["token"], begin["value"]["kind"]), (token, "begin"))
        self.assertEqual(
            client.notification("$/progress", lambda params: params["value"]["kind"] == "end")["token"], token
        )
