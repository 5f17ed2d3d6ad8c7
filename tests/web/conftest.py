"""A corpus of the example manual, a running review server, and Chromium."""

import asyncio
import os
import random
import shutil
import threading
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest
from argon2 import PasswordHasher
from playwright.sync_api import expect, sync_playwright

from compdb.accounts import passwords
from compdb.accounts.directory import Accounts
from compdb.database import postgres
from compdb.web.corpora import Corpora, Site
from compdb.web.guard import Guard
from compdb.web.server import ReviewServer
from tests.dictionary.states import delete_entries
from tests.web.driving import Client
from tests.web.team import PASSWORD, ROLES, team_server

MANUAL = Path(__file__).parents[2] / "examples" / "manual.md"
BULLETIN = """\
The yaw motor turns the nacelle. Check the yaw motor every year. A worn yaw motor hums.

Type <img src=x onerror=alert(1)> into the pitch controller, and the pitch controller restarts.

The CAN bus links them. Charge the backup batteries. The heatsink needs no care.

Fill the façade panel with gear wheel grease. Dry the façade panel.
"""
expect.set_options(timeout=20_000)


@pytest.fixture(autouse=True)
def _rescorers_ended():
    """A closed server does not wait for its rescore, which must not run on into the next test."""
    yield
    for thread in threading.enumerate():
        if thread.name == "rescorer":
            thread.join(120)
            assert not thread.is_alive()


@pytest.fixture(scope="session")
def _ingested(clone, tmp_path_factory):
    bulletin = tmp_path_factory.mktemp("review") / "bulletin.txt"
    bulletin.write_text(BULLETIN, encoding="utf-8")
    corpus = clone()
    corpus.ingest(MANUAL, jobs=1)
    corpus.ingest(bulletin, label="<b>job</b>", jobs=1)
    return corpus


@pytest.fixture
def manual(_ingested):
    """The manual and a short bulletin, scored, with nothing decided."""
    delete_entries(_ingested)
    for table in ("history", "dismissals"):
        _ingested.sql(f"DELETE FROM compdb_internal.{table}")
    _ingested.rescore(full=True)
    return _ingested


def corpora_with(corpus, url=None):
    return Corpora(Site(url or os.environ.get("COMPDB_TEST_URL")), corpus.address.corpus)


@pytest.fixture
def decisions(manual):
    """Gives each entry's status, as SQL clients see it."""
    return lambda: {
        row["term"]: row["status"] for row in manual.sql("SELECT * FROM compdb.dictionary")
    }


@pytest.fixture
def client_for():
    with ExitStack() as stack:
        yield lambda corpus, actor, url=None: Client(
            stack.enter_context(closing(corpora_with(corpus, url))), actor
        )


@pytest.fixture
def reviewer(manual, client_for):
    """Gives a person's `Client` on the manual. Each has a server of their own."""
    return lambda name: client_for(manual, name)


@pytest.fixture
def _lag(monkeypatch, request):
    """With a seed in COMPDB_TEST_LAG, answers come late and out of order, as on a busy machine."""
    if not (seed := os.environ.get("COMPDB_TEST_LAG")):
        return
    chance, answer = random.Random(seed + request.node.name), Guard.__call__
    longest = defaultdict(lambda: chance.choice([0, 0, 0.1, 1]))  # seconds, by address

    async def late(guard, scope, receive, send):
        delay = longest[scope["path"]] if "/api/" in scope["path"] else 0

        async def send_late(message):
            if message["type"] == "http.response.start":
                await asyncio.sleep(chance.uniform(0, delay))
            await send(message)

        await asyncio.sleep(chance.uniform(0, delay))
        await answer(guard, scope, receive, send_late)

    monkeypatch.setattr(Guard, "__call__", late)


@pytest.fixture
def serving(_lag):
    @contextmanager
    def serving(corpus, port=0, by="tester"):
        with ReviewServer(corpora_with(corpus), by, port) as server:
            # The page is still open when the server stops, and a request cut short would fail it.
            server._server.config.timeout_graceful_shutdown = 120
            thread = threading.Thread(target=server.serve)
            thread.start()
            try:
                yield server
            finally:
                server.stop()
                thread.join()

    return serving


@pytest.fixture
def server(manual, serving):
    with serving(manual) as server:
        yield server


@pytest.fixture(scope="package")
def browser():
    installed = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    with sync_playwright() as driver:
        program = next(filter(None, installed), shutil.which(driver.chromium.executable_path))
        if not program:
            pytest.fail("These tests need Chromium. Run `make browser`.")
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens an address in a new tab. A script error or a broken page policy fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1366, "height": 700}) as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        # Any route turns interception on. Turned on in a running page, it may miss a request.
        context.route("**/no-such-address", lambda route: route.abort())

        def visit(url):
            page = context.new_page()
            page.goto(url)
            return page

        yield visit
    assert faults == []


@pytest.fixture
def page(server, visit):
    page = visit(server.url)
    expect(page.locator("#sentences mark").first).to_be_visible()
    return page


@pytest.fixture(scope="session")
def _accounts_database(template):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPDB_ACCOUNTS", f"accounts_{os.getpid()}")
        # The real cost of a hash is a tenth of a second, and each test needs several.
        patch.setattr(passwords, "_hasher", PasswordHasher(1, 8, 1))
        with closing(Accounts(template)) as accounts:
            yield accounts
    postgres.drop(accounts.address)


@pytest.fixture
def accounts(_accounts_database):
    """A server's accounts, with none yet."""
    with _accounts_database.transaction() as connection:
        connection.execute("TRUNCATE compdb_accounts.people, compdb_accounts.attempts CASCADE")
    return _accounts_database


@pytest.fixture
def team(accounts, manual, _lag):
    """A team's server. "root" administers it, and each role in the manual has a namesake."""
    for name in ["root", *ROLES]:
        accounts.add(name, PASSWORD)
    accounts.set_administrator("root", True)
    for role in ROLES:
        accounts.set_role(role, manual.address.corpus, role)
    with team_server() as server:
        yield server


@pytest.fixture
def feed(monkeypatch):
    """Gives the next command a line of standard input."""
    return lambda line: monkeypatch.setattr(
        "sys.stdin", TextIOWrapper(BytesIO(f"{line}\n".encode()))
    )
