"""Suggestions that no memory bears out: an engine's answers, and proposals from a file.

Both are stored as answers, a translation on each line, and the view `suggestions` shows them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from compdb.database import browsing
from compdb.database.connection import Store
from compdb.dictionary.files.readers import read_file
from compdb.engines.asking import EngineReport, Progress, ask
from compdb.engines.questions import Question, Task
from compdb.engines.registry import Engine
from compdb.errors import ReadError
from compdb.suggest.model.indexing import source_lemmas
from compdb.suggest.model.translator import MOST_SUGGESTIONS
from compdb.suggest.terms import Terms
from compdb.text.languages.wording import wording

_TASK = "suggest"  # the view knows it too
_INSTRUCTIONS = """
You are a terminologist. Translate each term from {source} into {target}, as a termbase for \
technical documentation and software would have it.
"sentences" show how the term is used. "related" are entries of the client's dictionary that \
share a word with it: keep to their wording. Never give a translation that is under "forbidden".
Give the dictionary form, in the term's grammatical number, with no article, explanation or \
quotation marks, and with capitals only where running text has them.
An answer is a list of one to three translations, the best first. If the item is no term, or you \
do not know it, the list is empty.
"""
_TERMS_IN_A_REQUEST = 25
_SENTENCES, _SENTENCE_REACH = 2, 120  # characters on either side of the term
_RELATED = 5
# Markup, an address, a list, a line break, or a character that cannot be seen.
_NO_TRANSLATION = re.compile(r"[<>{}\[\]|;=`\\\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]|://")


def ask_for_translations(
    store: Store,
    engine: Engine,
    known: Terms,
    open_terms: Mapping[str, Sequence[str]],
    *,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> list[EngineReport]:
    """`open_terms` has the terms for each language. Call it with no transaction open."""
    reports = []
    for language, terms in open_terms.items():
        with store.transaction(snapshot=True):
            store.run("use_indexes_only")
            questions = list(_questions(store, known, terms, language))
        task = _task(store.language, language)
        reports.append(ask(store, engine, task, questions, dry_run=dry_run, progress=progress)[1])
    return reports


def import_proposals(store: Store, path: Path, to: str | None) -> int:
    """Store a term file's translations as suggestions, in place of those that a file of its name
    gave before. Says how many there are."""
    proposed: dict[tuple[str, str], list[str]] = defaultdict(list)
    entries = read_file(path, store.language, to=to, as_proposals=True).entries
    spellings = dict(store.rows("listed_spellings", terms=[entry.term for entry in entries]))
    for entry in (each for each in entries if each.status != "rejected"):
        for each in sorted(entry.translations, key=lambda each: each.usage != "preferred"):
            own = proposed[spellings[entry.term], each.language]
            if each.usage != "forbidden" and each.text not in own and len(own) < MOST_SUGGESTIONS:
                own.append(each.text)
    if not (rows := [(*key, "\n".join(texts)) for key, texts in proposed.items() if texts]):
        raise ReadError(
            f"{path} holds no translations. Head their column with a language, or give --to."
        )
    terms, languages, answers = map(list, zip(*rows, strict=True))
    with store.transaction():
        store.run("forget_proposals", origin=path.name)
        store.run("add_proposals", origin=path.name, terms=terms, tags=languages, answers=answers)
    return sum(map(len, proposed.values()))


def _task(source: str, target: str) -> Task:
    return Task(
        _TASK,
        version=1,
        sent="terms with their sentences and related entries",
        instructions=_INSTRUCTIONS,
        validate=_validated,
        questions_in_a_request=_TERMS_IN_A_REQUEST,
        source=source,
        target=target,
        as_translation=_as_translation,
    )


def _questions(
    store: Store, known: Terms, terms: Sequence[str], language: str
) -> Iterator[Question]:
    """An answer holds until another word is forbidden, however the sentences change."""
    source, by_word = store.language, defaultdict(list)
    for entry in store.rows("glossary_of_language", language=language) if terms else ():
        for word in _content_words(entry.term, source):
            by_word[word].append((entry.term, entry.translation))
    for term in terms:
        # The entries of its rarest word say most, and the shortest of those.
        sharing = sorted((by_word[word] for word in _content_words(term, source)), key=len)
        related = [each for own in sharing for each in sorted(own, key=lambda e: (len(e[0]), e))]
        forbidden = sorted(known.forbidden(term, language))
        content = {
            "term": term,
            "sentences": _sentences(store, term),
            "related": dict(list(dict(related).items())[:_RELATED]),
            "forbidden": forbidden,
        }
        yield Question({name: v for name, v in content.items() if v}, (term, *forbidden), term)


def _content_words(term: str, language: str) -> list[str]:
    words = dict.fromkeys(source_lemmas(term, language).split(" "))
    return [word for word in words if len(word) > 1 and word not in wording(language).stop_words]


def _sentences(store: Store, term: str) -> list[str]:
    found = browsing.lookup(store, term)
    rows = browsing.sentences_with(store, found, 4 * _SENTENCES) if found else []
    texts = (
        r["before"][-_SENTENCE_REACH:] + r["match"] + r["after"][:_SENTENCE_REACH] for r in rows
    )
    # A heading says less than a sentence does.
    return sorted(dict.fromkeys(texts), key=lambda text: len(text) < 40)[:_SENTENCES]


def _as_translation(question: Question) -> tuple[str, str]:
    content = question.content
    sentences = content.get("sentences") if isinstance(content, Mapping) else None
    return question.identity[0], " ".join(sentences) if isinstance(sentences, list) else ""


def _validated(question: Question, answer: object) -> str | None:
    """Only what could be a term's translation. A chatty or misled engine writes more."""
    term, offered = question.identity[0], answer if isinstance(answer, list) else [answer]
    texts = (each.strip().strip('"“”„«» ') for each in offered if isinstance(each, str))
    fitting = [
        text
        for text in texts
        if any(map(str.isalpha, text))
        and len(text) <= 3 * len(term) + 30
        and len(text.split()) <= 2 * len(term.split()) + 4
        and not _NO_TRANSLATION.search(text)
    ]
    return (
        "\n".join(list(dict.fromkeys(fitting))[:MOST_SUGGESTIONS])
        if fitting or not offered
        else None
    )
