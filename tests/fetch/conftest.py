"""A loopback server that serves files as NLM's does, and misbehaves on request."""

import hashlib
import threading
from collections import defaultdict, deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from normspark.fetch.settings import FetchSettings


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.dates = defaultdict(lambda: "2026-01-29 14:48")
        self.faults = defaultdict(deque)  # for each path, what its next requests meet
        self.requests = []  # path and Range header

    def publish(self, path, content):
        """Serve a file with its .md5 beside it."""
        self.files[path] = content
        self.files[f"{path}.md5"] = (
            f"MD5({path.split('/')[-1]})= {hashlib.md5(content).hexdigest()}\n".encode()
        )

    def settings(self, **changes):
        urls = {f"{host}_url": f"{self.url}/{host}" for host in ("pubmed", "ncbi", "mesh", "github")}
        return FetchSettings(**{**urls, "backoff": 0, "retries": 3, **changes})

    def ranges(self, path):
        return [asked for requested, asked in self.requests if requested == path]

    def index(self, folder):
        paths = [path for path in self.files if path.startswith(folder)]
        rows = (
            f'<a href="{(name := path[len(folder) :])}">{name}</a>  {self.dates[path]}  19M\n'
            for path in paths
        )
        return f'<pre><a href="/">Parent Directory</a>\n{"".join(rows)}</pre>'.encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path, asked = self.server, self.path.replace("%2B", "+"), self.headers["Range"]
        server.requests.append((path, asked))
        fault = server.faults[path].popleft() if server.faults[path] else None
        content = server.index(path) if path.endswith("/") else server.files.get(path)
        start = int(asked[len("bytes=") : -1]) if asked and fault != "ignore range" else 0
        if fault == "hang up":
            return
        if isinstance(fault, int):
            self.answer(fault, b"busy", {"Retry-After": "7"} if fault == 429 else {})
        elif content is None:
            self.answer(404, b"not found")
        elif start >= len(content) > 0:
            self.answer(416, b"")
        else:
            self.answer_with_file(206 if start else 200, content[start:], fault)

    def answer_with_file(self, status, body, fault):
        half = len(body) // 2
        if fault == "drop":
            self.answer(status, body[:half], {"Content-Length": len(body)})
        elif fault == "end early":  # with no stated length, a cut looks like the end
            self.answer(status, body[:half], {"Content-Length": None})
        elif fault == "corrupt":
            self.answer(status, body[:half] + bytes([body[half] ^ 1]) + body[half + 1 :])
        elif fault == "error page":
            self.answer(200, b"<html>Down for maintenance</html>")
        else:
            self.answer(status, body, {"Content-Encoding": "gzip"} if fault == "label as encoded" else {})

    def answer(self, status, body, headers=()):
        self.send_response(status)
        for key, value in {"Content-Length": len(body), **dict(headers)}.items():
            if value is not None:
                self.send_header(key, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=[0.005], daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the client asked to wait, which pass at once."""
    asked = []
    monkeypatch.setattr("normspark.fetch.client.Client._sleep", lambda _, seconds: asked.append(seconds))
    return asked
