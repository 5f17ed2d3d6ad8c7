"""The page when requests go unanswered. The fixture `visit` fails a test on any script error."""

import threading

import pytest
from playwright.sync_api import expect

from compdb import Corpus
from tests.web.driving import banner, drop, press, ready, saved

NOTE = {"note.txt": "Oil the slewing ring. The slewing ring hums."}


def answer_only(page, *endpoints):
    page.route(
        "**/api/**",
        lambda route: route.continue_() if route.request.url.endswith(endpoints) else route.abort(),
    )


def lose_next(page, endpoint):
    """Waits for the next request to the endpoint, after the block, and leaves it unanswered."""
    page.route(f"**/api/**/{endpoint}", lambda route: route.abort(), times=1)
    return page.expect_event("requestfailed", lambda sent: sent.url.endswith(endpoint))


@pytest.fixture
def ingest_may_end(monkeypatch):
    """An event for which the page's ingests wait."""
    event, ingest = threading.Event(), Corpus.ingest

    def waiting(*arguments, **options):
        event.wait()
        return ingest(*arguments, **options)

    monkeypatch.setattr(Corpus, "ingest", waiting)
    yield event
    event.set()


def test_server_that_stops_while_the_page_starts_is_reported(server, visit):
    page = visit("about:blank")
    answer_only(page, "/setting")
    page.goto(server.url)
    expect(banner(page)).to_contain_text("The list could not be loaded")
    expect(banner(page)).to_contain_text("is kept in this browser")
    page.unroute("**/api/**")
    expect(banner(ready(page))).to_be_empty()


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ("x", "#bulk .outcome"),
        ("+a", "#add .outcome"),
        ("s", "#export .outcome"),
        ("h", "#history .body"),
        ("o", "#overview"),
        ("c", "#notices"),
    ],
)
def test_each_part_says_that_the_server_does_not_answer(page, keys, place):
    answer_only(page)
    press(page, *keys)
    expect(page.locator(place)).to_contain_text("compdb does not answer")


def test_a_change_waits_while_its_corpus_is_missing(page, manual, decisions, monkeypatch):
    def missing(*_, **__):
        raise manual.address.not_found()

    with monkeypatch.context() as patch:
        patch.setattr(Corpus, "apply", missing)
        press(page, "a")
        expect(banner(page)).to_contain_text("This browser keeps your changes")
    saved(page)
    assert list(decisions().values()) == ["accepted"]


def test_ingest_is_followed_through_lost_answers_and_a_reload(
    corpus, serving, visit, ingest_may_end
):
    with serving(corpus) as server:
        page = visit(server.url)
        expect(page.locator("#empty")).to_contain_text("no text yet")
        drop(page, NOTE)
        page.get_by_label("Name of the job").fill("week 1")
        press(page, "Enter")
        expect(page.locator("#task")).to_have_text("Reading the text…")
        with lose_next(page, "task"):
            page.reload()
        expect(page.locator("#task")).to_have_text("Reading the text…")
        with lose_next(page, "task"):
            pass
        ingest_may_end.set()
        expect(banner(page)).to_contain_text("The job “week 1” is ready", timeout=120_000)
