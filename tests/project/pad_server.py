"""Start the real `pad` command for a test, and talk to it."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit


class Reply(NamedTuple):
    status: int
    text: str
    headers: dict


class PadServer:
    def __init__(self, folder):
        self.folder = folder
        self.start()

    def start(self):
        options = ["--port", "0", "--no-open", "--json"]
        command = [sys.executable, "-m", "bpekata", "pad", *options]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE)
        with self.process.stdout as lines:
            self.link = json.loads(lines.readline())["url"]
        self.port = urlsplit(self.link).port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.login = self.link.removeprefix(self.origin)
        self.cookie = None
        headers = self.request(self.login, root="").headers
        self.cookie, self.root = headers["set-cookie"].partition(";")[0], headers["location"][:-1]

    def close(self):
        self.process.terminate()
        self.process.wait(10)

    def request(self, path, fields=None, root=None, **headers):
        """Get a path, or post `fields` to it, as the owner would. A header of None is left out."""
        headers = {"Cookie": self.cookie, "Origin": self.origin} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        path = (self.root if root is None else root) + path
        body = fields if isinstance(fields, bytes | None) else json.dumps(fields)
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            sent = {name: value for name, value in headers.items() if value is not None}
            connection.request("GET" if fields is None else "POST", path, body, sent)
            response = connection.getresponse()
            return Reply(response.status, response.read().decode(), dict(response.getheaders()))
        finally:
            connection.close()

    def save(self, file, text):
        """Replace a file, such as "kata/4", as an editor that has just read it would."""
        base = json.loads(self.request(f"/file/{file}").text)["version"]
        return self.request(f"/file/{file}", {"text": text, "base": base})
