"""A server on loopback that speaks OpenAI's chat protocol, and misbehaves when it is told to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ChatStandIn(ThreadingHTTPServer):
    """`answer` is given each item of a request. `faults` says what the next requests get instead:
    a status, "hang", "cut", "page", or a function that makes another text of the right reply.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = str.upper
        self.faults = []
        self.requests = []  # the headers and the body of each
        self.released = threading.Event()

    @property
    def items(self):
        """All that it was asked."""
        return [item for _, body in self.requests for item in items_of(body).values()]


def items_of(body):
    return json.loads(body["messages"][-1]["content"])["items"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((dict(self.headers), body))
        fault = (server.faults or [None]).pop(0)
        if fault == "hang":
            server.released.wait()
            return
        reply = json.dumps({number: server.answer(item) for number, item in items_of(body).items()})
        message = {"role": "assistant", "content": fault(reply) if callable(fault) else reply}
        ending = "length" if fault == "cut" else "stop"
        answer = json.dumps({"choices": [{"message": message, "finish_reason": ending}]})
        if isinstance(fault, int):
            answer = json.dumps({"error": {"message": f"No, {self.headers['Authorization']}"}})
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Type", "text/html" if fault == "page" else "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.send_header("Location", f"{server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(b"<p>Welcome</p>" if fault == "page" else answer.encode())

    def log_message(self, *arguments):
        pass
