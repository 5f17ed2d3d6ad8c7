"""What a person does at the page, and what the page asks of the server."""

from types import SimpleNamespace

from fastapi.testclient import TestClient
from playwright.sync_api import expect

from compdb.web.app import API, create_app
from compdb.web.guard import Guard


class Client:
    """Makes one person's requests on a corpus, without a browser or a socket."""

    def __init__(self, corpora, actor):
        self.corpora = corpora
        guard = Guard(create_app(corpora), actor)
        base = f"http://127.0.0.1/{guard.token}{API}/corpora/{corpora.default.corpus}"
        self.http = TestClient(guard, base)

    def __call__(self, route, **fields):
        response = self.http.post(route, json=fields)
        return SimpleNamespace(status_code=response.status_code, json=response.json())


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def listed(page):
    return page.locator("#list .term").all_text_contents()


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved")


def go_to(page, term):
    press(page, "/")
    page.keyboard.type(term)
    press(page, "Enter")
    expect(page.locator("#list")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#term")).to_have_text(term)


def write(page, key, text):
    press(page, key, "ControlOrMeta+a")
    page.keyboard.type(text)
    press(page, "Enter")


def ready(page):
    expect(page.locator("#sentences mark").first).to_be_visible()
    return page


def banner(page):
    return page.get_by_role("alert")


def choose(page, label):
    page.get_by_role("button", name=label).click()


def drop(page, files):
    page.evaluate(
        """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) {
                dataTransfer.items.add(new File([text], name));
            }
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        files,
    )
