import json
from http.server import BaseHTTPRequestHandler

import pytest

from tests.advice.llm.model import Model, Received
from tests.support.servers import serving


@pytest.fixture
def model():
    model = Model()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            model.received.append(Received(self.path, dict(self.headers), body))
            reply = model.replies[min(len(model.received), len(model.replies)) - 1]
            reply(self.connection) if callable(reply) else self.wfile.write(reply)

    with serving(lambda stream: Handler(stream, ("", 0), None)) as port:
        model.port = port
        yield model
