"""Times the review page on local corpora that exist already. It rejects terms, and undoes that.

python -m scripts.bench_review SMALL_CORPUS LARGE_CORPUS
"""

import json
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from compdb import Corpus
from compdb.web.corpora import Corpora, Site
from compdb.web.server import ReviewServer

REPEATS = 4
PRESSES = 60
REJECTED = 1_500
_WORDS = """
SELECT lemmas FROM compdb.candidates WHERE words = 1 AND probability > 0 AND lemmas ~ '^[a-z]{4,}$'
ORDER BY frequency DESC, id LIMIT 1000"""
_BACKENDS = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
_REQUEST = """async ([name, fields]) =>
    JSON.stringify(await (await import(new URL("static/api.js", location))).ask(name, fields))"""
_PRESS = """() => {
    const started = performance.now();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
    document.querySelector("#sentences").getBoundingClientRect();
    return performance.now() - started;
}"""
_UNTIL_SAVED = """key => new Promise((resolve) => {
    const status = document.querySelector("#saved");
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    else document.querySelector("#bulk form").requestSubmit();
    const done = () => status.textContent === "All saved" && resolve();
    new MutationObserver(done).observe(status, { childList: true });
})"""


def processor_time(corpus: Corpus, work: Callable[[], object]) -> float:
    """Milliseconds of the server, database and browser together, which other work hardly alters."""
    browser = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
    processes = browser + [psutil.Process(row["pid"]) for row in corpus.sql(_BACKENDS)]

    def spent() -> dict[int, float]:
        seconds = {0: time.process_time()}
        for each in processes:
            with suppress(psutil.NoSuchProcess):
                seconds[each.pid] = sum(each.cpu_times()[:2])
        return seconds

    before = spent()
    work()
    return 1000 * sum(after - before[pid] for pid, after in spent().items())


def measure(page: Page, corpus: Corpus) -> Iterator[tuple[str, float]]:
    def ask(name: str, **fields: Any) -> Any:
        return json.loads(page.evaluate(_REQUEST, [name, fields]))

    def each_of(name: str, requests: Sequence[dict[str, Any]]) -> float:
        """The first time, the server also fills its caches."""
        ask(name, **requests[0])
        work = processor_time(corpus, lambda: [ask(name, **fields) for fields in requests])
        return work / len(requests)

    def listing(*filters: dict[str, Any], skip: Sequence[str] = ()) -> float:
        requests = [{"filters": each, "limit": 60, "skip": list(skip)} for each in filters]
        return each_of("rows", requests * REPEATS)

    page.wait_for_selector("#sentences mark")
    page.wait_for_load_state("networkidle")
    first = ask("rows", filters={}, limit=500, skip=[])["rows"]
    yield "first page", listing({})
    yield "page after 500 rows", listing({}, skip=[row["key"] for row in first])
    words = [row["lemmas"] for row in corpus.sql(_WORDS)]
    searches = {
        "common word": words[:2],
        "rare word": words[-2:],
        "one letter": ["d", "q"],
        "no match": ["zzyzx"],
    }
    for kind, typed in searches.items():
        yield f"search: {kind}", listing(*({"search": search} for search in typed))
    setting = ask("setting")
    for what, to in (("sentences", []), ("translations too", setting["pulse"]["targets"])):
        common: dict[str, Any] = {"sentences": 8, "filters": {}, "to": to}
        yield (
            f"one term's {what}",
            each_of("details", [common | {"names": [r]} for r in first[:12]]),
        )
    for name in ("counts", "summary"):
        yield name, each_of(name, [{"filters": {}}] * REPEATS)

    sizes = {word: len(ask("with_word", word=word, filters={})["rows"]) for word in words[:6]}
    word = min(sizes, key=lambda word: abs(sizes[word] - REJECTED))
    page.keyboard.press("x")
    page.keyboard.type(word)
    page.get_by_role("button", name=f"Reject {sizes[word]:,} term").wait_for()
    yield "terms with one word (count)", sizes[word]
    yield "rejecting them", processor_time(corpus, lambda: page.evaluate(_UNTIL_SAVED, None))
    yield "undoing that", processor_time(corpus, lambda: page.evaluate(_UNTIL_SAVED, "u"))

    presses = []
    for _ in range(PRESSES):
        time.sleep(0.2)
        presses.append(page.evaluate(_PRESS))
    yield "key press (by the clock)", median(presses)


@contextmanager
def opened(browser: Browser, name: str) -> Iterator[tuple[Page, Corpus]]:
    with ReviewServer(Corpora(Site(None), name), "bench", 0) as server, Corpus(name=name) as corpus:
        serving = threading.Thread(target=server.serve)
        serving.start()
        try:
            with browser.new_page() as page:
                page.set_default_timeout(120_000)
                page.goto(server.url)
                yield page, corpus
        finally:
            server.stop()
            serving.join()


def main(*names: str) -> None:
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        figures = []
        for name in names:
            with opened(browser, name) as (page, corpus):
                figures.append(dict(measure(page, corpus)))
    small, large = figures
    print(f"{'milliseconds of processor time':36}{'small':>8}{'large':>8}{'ratio':>8}")
    for name, first in small.items():
        print(f"{name:36}{first:8.0f}{large[name]:8.0f}{large[name] / first:8.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
