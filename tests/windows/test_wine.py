"""The Windows build, under Wine, where drive Z: is the root folder. scripts/build-windows runs it."""

import json
import socket
import subprocess
from urllib.parse import quote

from harness import BINARY, CANVAS, PATIENCE, WRONG, Case, codes, place
from lsp_client import Client

MAIN = "Chapter: Main\r\n  cites App chapter Part\r\n\r\n  opening : Integer\r\n  opening = area\r\n"
PART = "Chapter: Part\r\n\r\n  area : Integer\r\n  area = 4\r\n"


class Wine(Case):
    def setUp(self) -> None:
        super().setUp()
        self.env |= {"LC_ALL": "C.UTF-8", "XDG_CACHE_HOME": f"Z:{self.cache}/Жé"}

    def wine(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            ["wine", BINARY, *arguments],
            cwd=self.folder,
            env=self.env,
            timeout=PATIENCE,
            capture_output=True,
            check=False,
        )

    def launch(self, *arguments: str) -> Client:
        client = Client(["wine", BINARY, *arguments], self.env, PATIENCE)
        self.addCleanup(client.kill)
        return client

    def drive_uri(self, drive: str, name: str = "") -> str:
        return f"file:///{drive}{quote(str(self.folder / name))}"

    def test_drive_letters_backslashes_and_names_outside_ascii(self) -> None:
        path = self.write("é ж/a.codex", WRONG)
        for given, shown in ((f"z:{path}", f"Z:{path}"), ("é ж/a.codex", "é ж/a.codex"), (".", "é ж/a.codex")):
            done = self.wine("check", "--json", given.replace("/", "\\"))
            self.assertEqual([(each["file"], each["code"]) for each in json.loads(done.stdout)], [(shown, "CDX3002")])
            self.assertEqual(done.returncode, 1)

    def test_output_has_no_carriage_returns(self) -> None:
        self.write("canvas.codex", CANVAS.replace("\n", "\r\n"))
        self.assertEqual(self.wine("run", "canvas.codex").stdout, b"hello canvas\n510\n")
        for _ in ("new", "again"):
            self.assertEqual(self.wine("emit", "canvas.codex", "--out", "roc").returncode, 0)
        self.assertEqual(self.wine("run", "roc\\main.roc").stdout, b"hello canvas\n510\n")
        self.assertIn(b"fill_row!", (self.folder / "roc/main.roc").read_bytes())

    def test_an_exchange_over_binary_standard_streams(self) -> None:
        self.write("quires.tsv", "App\tsrc\\app\r\n")
        self.write("src/app/Part.codex", PART)
        self.client = self.launch()
        self.client.initialize(rootUri=self.drive_uri("z%3A"))
        main = self.drive_uri("z%3A", "src/app/Main.codex")
        self.client.open(main, MAIN)
        self.assertEqual(self.client.diagnostics(main), [])
        self.assertIn("opening : Integer", self.hover(self.drive_uri("Z:", "src/app/Main.codex"), MAIN, "opening :"))
        found = self.client.at("textDocument/definition", main, place(MAIN, "area"))
        self.assertIn(self.drive_uri("Z:", "src/app/Part.codex"), json.dumps(found))
        page = self.client.request(
            "workspace/executeCommand",
            {"command": "codex.showRoc", "arguments": [{"uri": main, "position": place(MAIN, "area")}]},
        )
        self.assertIn(f"file:///Z:{self.cache}/{quote('Жé')}/", page["uri"])
        self.write("src/app/Part.codex", PART.replace("area", "surface"))
        self.assertEqual(codes(self.client.diagnostics(main)), ["CDX3002"])
        self.assertEqual(self.client.shut_down(), 0)

    def test_several_threads_and_deep_nesting(self) -> None:
        for n in range(40):
            self.write(f"{n}.codex", WRONG.replace("missing", "(" * 3900 + "missing" + ")" * 3900 if n < 2 else "x"))
        done = self.wine("check", ".", "--jobs", "4")
        self.assertEqual((done.returncode, done.stdout.splitlines()[-1]), (1, b"40 files: 40 errors, 0 warnings"))

    def test_socket(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(PATIENCE)
            client = self.launch(f"--socket={listener.getsockname()[1]}")
            with listener.accept()[0] as connection:
                client.read_fd = client.write_fd = connection.fileno()
                self.assertIn("capabilities", client.initialize())
                self.assertEqual(client.shut_down(), 0)
