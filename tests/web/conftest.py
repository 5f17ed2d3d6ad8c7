"""A corpus of the example manual, a running review server, and Chromium."""

import os
import random
import shutil
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from compdb import Corpus
from compdb.web.api import create_app
from compdb.web.desk import Desk
from compdb.web.guard import Guard
from compdb.web.server import ReviewServer

MANUAL = Path(__file__).parents[2] / "examples" / "manual.md"
BULLETIN = """\
The yaw motor turns the nacelle. Check the yaw motor every year. A worn yaw motor hums.

Type <img src=x onerror=alert(1)> into the pitch controller, and the pitch controller restarts.

The CAN bus links them. Charge the backup batteries. The heatsink needs no care.

Fill the façade panel with gear wheel grease. Dry the façade panel.
"""
expect.set_options(timeout=20_000)


@pytest.fixture(autouse=True)
def _learners_ended():
    """A closed server does not wait for its rescore, which must not run on into the next test."""
    yield
    for thread in threading.enumerate():
        if thread.name == "learner":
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
    for table in ("entries", "history", "dismissals"):
        _ingested.sql(f"DELETE FROM compdb_internal.{table}")
    _ingested.rescore(full=True)
    return _ingested


def opener(corpus):
    return lambda: Corpus(os.environ.get("COMPDB_TEST_URL"), corpus.address.corpus)


@pytest.fixture
def decisions(manual):
    """Gives each entry's status, as SQL clients see it."""
    return lambda: {
        row["term"]: row["status"] for row in manual.sql("SELECT * FROM compdb.dictionary")
    }


@pytest.fixture
def reviewer(manual):
    """Gives a function that makes one person's requests, without a browser."""
    desks = []

    def reviewer(name):
        desks.append(Desk(opener(manual), name))
        client = create_app(desks[-1]).test_client()
        return lambda endpoint, **fields: client.post(f"/api/{endpoint}", json=fields)

    yield reviewer
    for desk in desks:
        desk.close()


@pytest.fixture
def _lag(monkeypatch, request):
    """With a seed in COMPDB_TEST_LAG, answers come late and out of order, as on a busy machine."""
    if not (seed := os.environ.get("COMPDB_TEST_LAG")):
        return
    chance, answer = random.Random(seed + request.node.name), Guard.__call__
    longest = defaultdict(lambda: chance.choice([0, 0, 0.1, 1]))  # seconds, by address

    def late(guard, environ, start_response):
        path = environ["PATH_INFO"]
        delay = longest[path] if "/api/" in path else 0
        time.sleep(chance.uniform(0, delay))
        response = answer(guard, environ, start_response)
        time.sleep(chance.uniform(0, delay))
        return response

    monkeypatch.setattr(Guard, "__call__", late)


@pytest.fixture
def serving(_lag):
    @contextmanager
    def serving(corpus, port=0, by="tester"):
        with ReviewServer(opener(corpus), by, port) as server:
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
