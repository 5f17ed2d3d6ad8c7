"""Two reviewers edit, undo, filter and lose their connection at random, in the real page.

The model is what was on each screen when a key went down. The database's own record of changes is
then held to it: each step changed the term on the screen, or was shown as a conflict, and nothing
disappeared that its remover had not seen. COMPDB_TEST_SEEDS=50 tries more seeds.
"""

import os
import random
import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from compdb.dictionary.states import parse_state
from tests.web.driving import go_to, listed, press, ready

ACTIONS = 90
SEARCH = "yaw motor"  # it finds few terms, so that the two often meet
UNIQUE = re.compile(r"[AB]x\d+x")  # every typed translation and note is different

# Notes the screen at each key press, and what the page stores. It also makes the outages.
OBSERVER = """{
  const text = (selector) => document.querySelector(selector).textContent;
  const note = (event) => sessionStorage.events += JSON.stringify(event) + ",";
  sessionStorage.events ??= "";
  let screen = null;
  addEventListener("keydown", ({ target }) => {
    if (target.closest("#editor")) return;
    const values = [...document.querySelector("#editor").elements].map(({ value }) => value);
    screen = { term: text("#term"), verdict: text("#verdict"), values: values.join(" ") };
  }, true);
  addEventListener("click", ({ target }) => {
    const line = target.closest(".conflicts li");
    if (line) screen = { conflict: line.textContent };
  }, true);
  const store = Storage.prototype.setItem;
  Storage.prototype.setItem = function (key, value) {
    if (key.includes("/unsettled/")) note({ conflict: JSON.parse(value).id });
    else if (key.includes("/queue/")) note({ item: JSON.parse(value), screen });
    store.call(this, key, value);
  };
  const send = fetch;
  window.fetch = async (...request) => {
    const { outage } = window;
    const answer = outage !== "no request" && (await send(...request));
    if (outage) throw new TypeError("Failed to fetch");
    return answer;
  };
}"""


@dataclass
class Step:
    by: str
    key: tuple  # its session and number
    item: dict
    screen: dict
    was_conflict: bool


class Reviewer:
    def __init__(self, name, page, chance, terms):
        self.name, self.page, self.chance, self.terms = name, page, chance, terms
        self.typed = []

    def act(self):
        actions = {
            self.select: 8,
            self.decide: 6,
            self.translate: 5,
            self.note: 2,
            self.correct: 2,
            self.undo: 3,
            self.filter: 2,
            self.switch_language: 1,
            self.break_or_mend: 2,
            self.catch_up: 2,
            self.settle: 3,
            self.reload: 0.3,
        }
        self.chance.choices(list(actions), list(actions.values()))[0]()

    def race(self, other):
        """Both edit their first term, this one without a connection."""
        self.catch_up()
        self.page.evaluate("window.outage = 'no request'")
        edits = self.chance.choices(["decide", "translate", "note"], k=2)
        for reviewer, edit in zip((self, other), edits, strict=True):
            reviewer.keys("Home")
            getattr(reviewer, edit)()
        other.catch_up()
        self.catch_up()

    def keys(self, *keys):
        self.page.locator("#list").focus()
        press(self.page, *keys)

    def select(self):
        self.keys("Home", *"j" * self.chance.randrange(3))

    def decide(self):
        self.keys(self.chance.choice(["a", "a", "r", "d", "Backspace"]))

    def undo(self):
        self.keys("u")

    def write(self, key, text=None):
        self.keys(key)
        if self.page.locator("#editor :focus").count():
            if text is None:
                self.typed.append(text := f"{self.name}x{len(self.typed)}x")
            press(self.page, "ControlOrMeta+a")
            self.page.keyboard.insert_text(text)
            press(self.page, self.chance.choice(["Enter", "Control+Enter"]))

    def translate(self):
        self.write("t")

    def note(self):
        self.write("n")

    def correct(self):
        self.write("e", self.chance.choice([*self.terms, "cooling fin", "warp coil"]))

    def filter(self):
        status = self.chance.choice(
            ["undecided", "undecided", "all", "all", "accepted", "untranslated"]
        )
        self.page.locator("#filters [name=status]").select_option(status)

    def switch_language(self):
        self.keys("t")
        if self.page.locator("#editor :focus").count():
            press(self.page, "Tab")
            self.page.keyboard.insert_text(self.chance.choice(["de", "fr"]))
            press(self.page, "Enter")

    def break_or_mend(self):
        outage = self.chance.choice([None, None, None, "no request", "no answer"])
        self.page.evaluate("outage => window.outage = outage", outage)

    def catch_up(self):
        self.page.evaluate(
            """async () => {
                window.outage = null;
                const buttons = [...document.querySelectorAll("#notices button")];
                buttons.find((each) => each.textContent === "Try now")?.click();
                await (await import(new URL("static/pulse.js", location))).takePulse();
                const { isAllSaved } = await import(new URL("static/saving.js", location));
                for (let tries = 0; !isAllSaved(); tries++) {
                    if (tries > 3000) throw new Error("The changes were not saved.");
                    await new Promise((resolve) => setTimeout(resolve, 20));
                }
            }"""
        )

    def settle(self):
        self.page.evaluate(
            "side => document.querySelectorAll('.conflicts li button')[side]?.click()",
            self.chance.randrange(2),
        )

    def reload(self):
        self.page.reload()
        expect(self.page.locator("#list")).to_have_attribute("aria-busy", "false")

    def steps(self):
        events = self.page.evaluate("JSON.parse(`[${sessionStorage.events.slice(0, -1)}]`)")
        conflicts = {event.get("conflict") for event in events}
        first = {event["item"]["id"]: event for event in reversed(events) if "item" in event}
        for id_, event in first.items():
            key = event["item"]["step"]["session"], event["item"]["step"]["number"]
            yield Step(self.name, key, event["item"], event["screen"], id_ in conflicts)


def changes_by_step(corpus):
    changes = {}
    for row in corpus.sql(
        """SELECT session, step, done_by, before::text, after::text
        FROM compdb_internal.operations
        JOIN compdb_internal.entry_changes ON operation_id = operations.id"""
    ):
        before, after = (row[side] and parse_state(row[side]) for side in ("before", "after"))
        changes.setdefault((row["session"], row["step"]), []).append(
            (row["done_by"], before, after)
        )
    return changes


def texts_in(*states):
    """The typed translations and notes that some states hold."""
    held = [(s.note, [t.translation for t in s.translations]) for s in states if s]
    return set(UNIQUE.findall(str(held)))


def was_so_already(step, intent, states):
    """Whether an intent may have had nothing left to do."""
    if intent["kind"] == "decide":
        wanted = step.screen["term"], intent["status"]
        return any((s.term, s.status) == wanted and step.by in s.deciders for s in states)
    if intent["kind"] == "correct":
        return any(state.term == intent["term"] for state in states)
    return intent["kind"] == "clear"


def check_edit(step, changes, is_undone, states):
    [edit] = step.item["step"]["edits"]
    term, intents = step.screen["term"], edit["intents"]
    assert edit["name"]["term"] == term
    if not changes:
        is_needless = all(was_so_already(step, intent, states) for intent in intents)
        assert step.was_conflict or is_undone or is_needless
        return
    befores, afters = [each[1] for each in changes], [each[2] for each in changes]
    allowed = {term, *(each["term"] for each in intents if each["kind"] == "correct")}
    assert {state.term for state in befores + afters if state} <= allowed
    added = [each["text"] for each in intents if each.get("usage") or each["kind"] == "note"]
    assert set(UNIQUE.findall(str(added))) <= texts_in(*afters)
    removed = {text for text in texts_in(*befores) - texts_in(*afters) if text[0] != step.by}
    assert removed <= set(UNIQUE.findall(step.screen["values"]))
    for before, after in zip(befores, afters, strict=True):
        if before and (not after or after.status != before.status):
            assert set(before.deciders) - {step.by} <= set(step.screen["verdict"].split())


def check_undo(step, changes, undone):
    """It touches only the entries of the step that it undoes, and removes nobody else's text."""
    touched = [state for _, *states in undone for state in states if state]
    for _, before, after in changes:
        state = before or after
        assert any(state.id == other.id or state.term == other.term for other in touched)
    removed = texts_in(*(b for _, b, _ in changes)) - texts_in(*(a for _, _, a in changes))
    assert all(text[0] == step.by for text in removed)


@pytest.mark.parametrize("seed", range(int(os.environ.get("COMPDB_TEST_SEEDS", "1"))))
def test_no_change_is_lost_or_lands_on_another_term(manual, serving, visit, seed):
    manual.set_translation("zeppelin", "de", "Zeppelin", by="A")
    chance, reviewers = random.Random(seed), []
    with serving(manual, by="A") as first, serving(manual, by="B") as second:
        for name, server in [("A", first), ("B", second)]:
            page = visit("about:blank")
            page.add_init_script(OBSERVER)
            page.on("dialog", lambda dialog: dialog.accept())  # a reload with unsaved changes
            page.goto(server.url)
            go_to(ready(page), SEARCH)
            reviewers.append(Reviewer(name, page, chance, listed(ready(page))[:3]))
        for _ in range(ACTIONS):
            one, other = chance.sample(reviewers, 2)
            if chance.random() < 0.15:
                one.race(other)
            else:
                one.act()
        for reviewer in reviewers:
            reviewer.catch_up()
        steps = [step for reviewer in reviewers for step in reviewer.steps()]

    changes = changes_by_step(manual)
    states = [after for own in changes.values() for _, _, after in own if after]
    undone = {(step.key[0], step.item["step"].get("undoes")) for step in steps}
    for step in steps:
        own = changes.get(step.key, [])
        assert all(by == step.by for by, _, _ in own)
        if number := step.item["step"].get("undoes"):
            check_undo(step, own, changes.get((step.key[0], number), []))
        elif "conflict" not in step.screen:
            check_edit(step, own, step.key in undone, states)
    sent = set(UNIQUE.findall(str([step.item["step"] for step in steps])))
    assert sent == {text for reviewer in reviewers for text in reviewer.typed}
    assert sum(step.key in changes for step in steps) >= 5
