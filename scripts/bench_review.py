"""Times the review page on corpora that exist already. It rejects some terms, and undoes that.

python -m scripts.bench_review SMALL_CORPUS LARGE_CORPUS
"""

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from compdb import Corpus
from compdb.review.server import ReviewServer

REPEATS = 7
PRESSES = 150
REJECTED = 1_500
_WORDS = """
SELECT lemmas FROM compdb.candidates WHERE words = 1 AND probability > 0 AND lemmas ~ '^[a-z]{4,}$'
ORDER BY frequency DESC, id LIMIT 1000"""
_REQUEST = """async ([name, fields]) => {
    const { ask } = await import(new URL("static/api.js", location));
    const started = performance.now();
    const answer = await ask(name, fields);
    return [performance.now() - started, answer];
}"""
# Nothing is awaited, so what the page holds afterwards cannot have come from the server since.
_PRESS = """() => {
    const started = performance.now();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
    const shown = document.querySelector("#sentences mark")?.getBoundingClientRect();
    return [performance.now() - started, Boolean(shown)];
}"""
_UNTIL_SAVED = """key => new Promise((resolve) => {
    const [status, started] = [document.querySelector("#saved"), performance.now()];
    const done = () => status.textContent === "All saved" && resolve(performance.now() - started);
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    else document.querySelector("#bulk form").requestSubmit();
    new MutationObserver(done).observe(status, { childList: true });
})"""


def measure(page: Page, words: list[str]) -> Iterator[tuple[str, float]]:
    """`words` are the corpus's, the commonest first."""

    def ask(name: str, **fields: Any) -> Any:
        return page.evaluate(_REQUEST, [name, fields])

    def listing(skip: list[str] | None = None, **filters: Any) -> float:
        asked = {"filters": filters, "limit": 60, "skip": skip or []}
        return median(ask("rows", **asked)[0] for _ in range(REPEATS))

    page.wait_for_selector("#sentences mark")
    presses = []
    for _ in range(PRESSES):
        time.sleep(0.2)
        presses.append(page.evaluate(_PRESS))
    yield "key press", median(milliseconds for milliseconds, _ in presses)
    yield "presses without sentences (count)", sum(not is_shown for _, is_shown in presses)

    yield "first page", listing()
    passed: list[str] = []
    for _ in range(4):
        passed += [row["key"] for row in ask("rows", filters={}, limit=500, skip=passed)[1]["rows"]]
    yield "page after 2,000 rows", listing(passed)
    kinds = {
        "common word": words[:3],
        "rare word": words[-3:],
        "two words": [f"{words[0]} {word[:3]}" for word in words[1:4]],
        "one letter": ["d", "q", "z"],
        "no match": ["zzyzx"],
    }
    for kind, searches in kinds.items():
        yield f"search: {kind}", median(listing(search=search) for search in searches)
    documents = ask("setting")[1]["documents"]
    chosen = documents[:: len(documents) // 9 + 1]
    yield (
        "page of one document",
        median(listing(within={"document": each["id"]}) for each in chosen),
    )
    yield "page of five-word terms", listing(words=5)
    yield "nothing new since", listing(since=str(date.today() + timedelta(days=2)))
    for name in ("counts", "summary"):
        yield name, median(ask(name, filters={})[0] for _ in range(REPEATS))

    sizes = {word: len(ask("with_word", word=word, filters={})[1]["rows"]) for word in words[:12]}
    word = min(sizes, key=lambda word: abs(sizes[word] - REJECTED))
    page.keyboard.press("x")
    page.keyboard.type(word)
    page.get_by_role("button", name=f"Reject {sizes[word]:,} term").wait_for()
    yield "terms with one word (count)", sizes[word]
    yield "rejecting them", page.evaluate(_UNTIL_SAVED, None)
    yield "undoing that", page.evaluate(_UNTIL_SAVED, "u")


@contextmanager
def opened(browser: Browser, name: str) -> Iterator[tuple[Page, list[str]]]:
    with Corpus(name=name) as corpus:
        words = [row["lemmas"] for row in corpus.sql(_WORDS)]
    with ReviewServer(lambda: Corpus(name=name), None, 0) as server:
        serving = threading.Thread(target=server.serve)
        serving.start()
        try:
            with browser.new_page() as page:
                page.goto(server.url)
                yield page, words
        finally:
            server.stop()
            serving.join()


def main(small_name: str, large_name: str) -> None:
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        with opened(browser, small_name) as small, opened(browser, large_name) as large:
            print(f"{'milliseconds':36}{'small':>8}{'large':>8}{'ratio':>8}")
            # In turns, so that other work on the machine slows both alike.
            for (name, first), (_, second) in zip(measure(*small), measure(*large), strict=True):
                ratio = f"{second / first:.1f}" if first else ""
                print(f"{name:36}{first:8.0f}{second:8.0f}{ratio:>8}")


if __name__ == "__main__":
    main(*sys.argv[1:])
