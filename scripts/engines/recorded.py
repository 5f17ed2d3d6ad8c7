"""A chat server on loopback that replays recorded answers, and records the questions that lack one.

FOLDER/requests/NAME-N.json has a request's `system` and `user` messages. Have a model answer each,
save its reply under the same name in FOLDER/replies, and run the measurement again.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from pathlib import Path
from typing import Any

from compdb import Corpus

ENGINE = "recorded"


def _items(user: str) -> dict[str, str]:
    return {number: json.dumps(item) for number, item in json.loads(user)["items"].items()}


class _Server(HTTPServer):
    def __init__(self, folder: Path, name: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._requests, self._name = folder / "requests", name
        self._requests.mkdir(parents=True, exist_ok=True)
        self.unanswered = 0
        # By item, so that the answers outlast a change in how items are batched.
        self._answers: dict[str, object] = {}
        for path in (folder / "replies").glob(f"{name}-*.json"):
            items = _items(json.loads((self._requests / path.name).read_bytes())["user"])
            reply = json.loads(path.read_bytes())
            self._answers |= {item: reply.get(number) for number, item in items.items()}

    def reply(self, system: str, user: str) -> dict[str, object]:
        items = _items(user)
        if missing := sum(item not in self._answers for item in items.values()):
            self.unanswered += missing
            paths = (self._requests / f"{self._name}-{number}.json" for number in count(1))
            request = json.dumps({"system": system, "user": user}, ensure_ascii=False)
            next(path for path in paths if not path.exists()).write_text(request, encoding="utf-8")
        return {number: self._answers.get(item) for number, item in items.items()}


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.reply(*(message["content"] for message in body["messages"]))
        choice = {"message": {"content": json.dumps(reply)}, "finish_reason": "stop"}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def recorded_engine(corpus: Corpus, folder: Path, name: str) -> Iterator[str]:
    """Allows the corpus to use the recorded answers, and gives the engine's name."""
    with _Server(folder, name) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        corpus.add_engine(ENGINE, f"http://127.0.0.1:{server.server_port}/v1", ENGINE, parallel=1)
        try:
            yield ENGINE
        finally:
            server.shutdown()
            corpus.remove_engine(ENGINE, forget=True)
    if server.unanswered:
        print(f"{server.unanswered:,} items have no answer yet. See {folder / 'requests'}.")
