"""A small OpenID Connect provider on loopback, which signs whatever claims a test gives it."""

import json
import threading
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey


class MockProvider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.key = self.signing_key = RSAKey.generate_key(2048, {"kid": "1"})
        self.claims, self.asked = {}, {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        super().__exit__(*exception)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            provider.asked = asked = dict(parse_qsl(address.query))
            back = f"{asked['redirect_uri']}?{urlencode({'code': 'c', 'state': asked['state']})}"
            self._answer({}, 302, Location=back)
        elif address.path == "/keys":
            self._answer({"keys": [provider.key.as_dict(private=False)]})
        else:
            places = {"authorization_endpoint": "authorize", "token_endpoint": "token"}
            places["jwks_uri"] = "keys"
            described = {name: f"{provider.issuer}/{path}" for name, path in places.items()}
            self._answer(described | {"issuer": provider.issuer})

    def do_POST(self):
        provider, now = self.server, int(time.time())
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        proof = urlsafe_b64encode(sha256(sent["code_verifier"].encode()).digest()).rstrip(b"=")
        if proof.decode() != provider.asked["code_challenge"]:
            return self._answer({"error": "invalid_grant"}, 400)
        claims = {"iss": provider.issuer, "aud": "compdb", "iat": now, "exp": now + 600}
        claims |= {"nonce": provider.asked["nonce"]} | provider.claims
        token = jwt.encode({"alg": "RS256", "kid": "1"}, claims, provider.signing_key)
        self._answer({"access_token": "a", "token_type": "Bearer", "id_token": token})

    def _answer(self, content, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass
