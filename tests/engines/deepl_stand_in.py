"""A server on loopback that keeps glossaries as DeepL does, and fails when it is told to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "k3y-of-the-test"
LANGUAGES = {"en", "de", "fr", "pt", "zh", "nb"}


class StandIn(ThreadingHTTPServer):
    """`faults` gives, for a method, what happens to its next requests, one for each.

    That is a status, "hang", "nonsense", or "lost": the request is done, but not answered.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.glossaries = {}
        self.faults = {}
        self.methods = []
        self.translated = []  # each request's body; the translation is its text backwards
        self.released = threading.Event()

    def add(self, name, dictionaries):
        id_ = f"id-{len(self.glossaries)}"
        self.glossaries[id_] = {"name": name, "dictionaries": dictionaries}
        return id_

    def entries(self, id_):
        lines = "\n".join(self.glossaries[id_]["dictionaries"].values()).splitlines()
        return dict(line.split("\t") for line in lines)

    def describe(self, id_):
        glossary = self.glossaries[id_]
        return {
            "glossary_id": id_,
            "name": glossary["name"],
            "creation_time": f"2027-01-01T00:00:{int(id_[3:]):02}.000Z",
            "dictionaries": [
                {"source_lang": a, "target_lang": b, "entry_count": len(tsv.splitlines())}
                for (a, b), tsv in glossary["dictionaries"].items()
            ],
        }

    def answer(self, method, id_, given):
        if method == "GET" and not id_:
            return 200, {"glossaries": list(map(self.describe, self.glossaries))}
        if "text" in given:
            self.translated.append(given)
            made = {"text": given["text"][0][::-1], "detected_source_language": "EN"}
            return 200, {"translations": [made | {"billed_characters": 1}]}
        if method == "POST":
            (dictionary,) = given["dictionaries"]
            given |= dictionary
        direction = given["source_lang"].lower(), given["target_lang"].lower()
        if not set(direction) <= LANGUAGES:
            return 400, {"message": "Unsupported glossary source and target language pair"}
        if method == "POST":
            return 201, self.describe(self.add(given["name"], {direction: given["entries"]}))
        dictionaries = self.glossaries[id_]["dictionaries"]
        if method == "GET":
            return 200, {"dictionaries": [given | {"entries": dictionaries[direction]}]}
        if method == "PUT":
            dictionaries[direction] = given["entries"]
            return 200, given | {"entry_count": len(given["entries"].splitlines())}
        del dictionaries[direction]
        return 200, {}


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        server, url = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        given = json.loads(body or "{}") | dict(parse_qsl(url.query))
        server.methods.append(self.command)
        fault = (server.faults.get(self.command) or [None]).pop(0)
        if fault == "hang":
            server.released.wait()
            return
        if self.headers["Authorization"] != f"DeepL-Auth-Key {KEY}":
            status, answer = 403, {"message": f"Wrong: {self.headers['Authorization']}"}
        elif fault == "nonsense":
            status, answer = 200, "<html>Sign in to the guest network</html>"
        elif isinstance(fault, int):
            status, answer = fault, {"message": f"Not now, {KEY}"}
        else:
            id_ = url.path.removeprefix("/v3/glossaries").strip("/").partition("/")[0]
            status, answer = server.answer(self.command, id_, given)
        if fault != "lost":
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PUT = do_DELETE = respond

    def log_message(self, *arguments):
        pass
