"""Asks a language model to score the best undecided candidates, for a rescore to blend in."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, compress, islice, repeat
from typing import Any

from compdb.database.connection import Store
from compdb.database.paging import pages
from compdb.database.scopes import Scope
from compdb.database.selection import Doc, contents_named
from compdb.database.statements import statement
from compdb.engines.asking import Progress, ask
from compdb.engines.questions import Question, Task
from compdb.engines.registry import Engine
from compdb.score.job import RescoreReport

_INSTRUCTIONS = """
You are a terminologist. The items are expressions in {source} from one client's documents, and \
"field" lists typical terms of those documents. Should a translator's dictionary for this field \
hold the item? It holds the words and fixed phrases that name the field's concepts: its things, \
parts, substances, tools, quantities, processes, methods, roles and documents.
Answer each item with a whole number from 0 to 9, where 5 or more means yes. The examples are for \
car maintenance.
9: a core term, even if it is an everyday word (brake caliper, clutch, ABS)
8: an established term, however rare (valve lash)
7: a clear term that is less fixed; a verb or adjective of the field (coolant level, bleed)
6: a specific part or concept whose name is plain from its words (pump housing)
5: just in: it should be translated alike each time (service interval)
4: just out: a free combination of the field's words, or a general technical word (engine problem)
3: a term with a passing modifier; a product's or organisation's name (new clutch, Bosch)
2: a general word or ordinary phrase; a menu command (method, large amount, Reset Trip)
1: a person, place, title, identifier or code (Figure 3, max_rpm)
0: a fragment or a broken run of words (caliper must, of oil)
Judge exactly the words shown. Ignore inflection and capital letters.
"""
_DEFAULT_CANDIDATES = 3_000
LEAST_PROBABILITY = 0.03  # below it, too few are terms to be worth asking about
_PAGE_ROWS = 2_000
_ITEMS_IN_A_REQUEST = 200
_TYPICAL_TERMS, _TYPICAL_AMONG = 30, 300


def rescore_with_opinions(
    store: Store,
    engine: Engine,
    rescore: Callable[..., RescoreReport],
    within: Sequence[Doc],
    most: int | None,
    *,
    dry_run: bool,
    progress: Progress | None,
) -> RescoreReport:
    """Rescores to find the best candidates, asks with no lock held, and rescores the answered."""
    contents = contents_named(store, within)
    first = rescore()
    best = _best_candidates(store, contents, _DEFAULT_CANDIDATES if most is None else most)
    # In the order of their hashes, so that the order gives no rank away.
    questions = [Question(row.term, (row.lemmas,), row.lemmas) for row in sorted(best)]
    task = _task(store.language, best)
    _, asked = ask(store, engine, task, questions, dry_run=dry_run, progress=progress)
    if not asked.answered:
        return replace(first, engine=asked)
    second = rescore(full=False)
    return replace(
        first,
        run=second.run or first.run,
        rescored=min(first.rescored + second.rescored, second.candidates),
        seconds=first.seconds + second.seconds,
        suggested=first.suggested + second.suggested,
        engine=asked,
    )


def _best_candidates(store: Store, contents: list[int] | None, most: int) -> list[Any]:
    """Opinions do not move this list, or each run would find new candidates to ask about."""
    query, values = statement("best_without_opinions"), {"least": LEAST_PROBABILITY}
    with (
        store.transaction(snapshot=True),
        closing(pages(store, query, values, repeat(_PAGE_ROWS))) as found,
    ):
        job = contents and Scope(store, contents)
        held = (compress(page, job.holds(store, page)) if job else page for page in found)
        return list(islice(chain.from_iterable(held), most))


def _score(question: Question, answer: object) -> str | None:
    digit = str(answer).strip().removesuffix(".0")
    return digit if digit in set("0123456789") else None


def _task(language: str, best: Sequence[Any]) -> Task:
    typical = sorted(best[:_TYPICAL_AMONG], key=lambda row: -row.joint_frequency)[:_TYPICAL_TERMS]
    return Task(
        name="opinion",
        version=1,
        sent="candidate terms without their sentences",
        instructions=_INSTRUCTIONS,
        validate=_score,
        questions_in_a_request=_ITEMS_IN_A_REQUEST,
        source=language,
        background={"field": [row.term for row in typical]},
    )
