"""A team's server on loopback, with its accounts, and clients of it."""

import os
import threading
from contextlib import contextmanager
from urllib.parse import quote

import httpx2

from compdb.web.server import TeamServer
from compdb.web.team import Settings

PASSWORD = "correct horse"
ROLES = ["translator", "reviewer", "approver", "admin"]


@contextmanager
def team_server(port=0, **settings):
    url = os.environ.get("COMPDB_TEST_URL")
    with TeamServer(url, "127.0.0.1", port, Settings(**settings)) as server:
        thread = threading.Thread(target=server.serve)
        thread.start()
        try:
            yield server
        finally:
            server.stop()
            thread.join()


def api(corpus):
    return f"corpora/{quote(corpus.address.corpus, safe='')}"


def client(server, token=None, **headers):
    if token:
        headers["Authorization"] = f"Bearer {token}"
    base = f"{server.url}api/v1/"
    return httpx2.Client(base_url=base, headers=headers, trust_env=False, timeout=120)


def signed_in(server, name, password=PASSWORD):
    own = client(server)
    own.post("sign_in", json={"name": name, "password": password}).raise_for_status()
    return own


def sign_in(page, name, password=PASSWORD):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    page.get_by_role("button", name="Sign in").click()
    return page
