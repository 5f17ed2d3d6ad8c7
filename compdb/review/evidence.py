"""What a reviewer needs to judge a term: sentences, translations, overlaps and reasons."""

from collections import Counter
from itertools import combinations

from compdb.database.browsing import Record, relatives_of, sentences_with
from compdb.database.connection import Store
from compdb.dictionary.intents import Name
from compdb.dictionary.names import lemmas_of
from compdb.review.rows import candidate_rows
from compdb.review.translating import translations_for
from compdb.score.explaining import ranking_reasons
from compdb.text.counting.identity import ngram_id

_OVERLAPS = {"longer": 4, "shorter": 3}  # a digit key for each
_POOL = 20  # sentences from which the first ones are chosen
_REACH = 170  # characters on either side of a match


def evidence_for(
    store: Store, names: list[Name], sentences: int, contents: list[int] | None, to: list[str]
) -> list[Record]:
    """One record for each name. `contents` limits the sentences."""
    with store.transaction(snapshot=True):
        store.run("use_indexes_only")
        lemmas = lemmas_of(store, names)
        ids = list(map(ngram_id, lemmas))
        reasons = ranking_reasons(store, ids) if store.row("change_marks").candidates else {}
        translations = translations_for(
            store, [name.term for name in names], to, (sentences + 1) // 2
        )
        return [
            {
                "facts": next(iter(store.records("review_facts", id=id_)), None),
                "relatives": _relatives(store, candidate),
                "reasons": [reason._asdict() for reason in reasons.get(id_, [])],
                **_sentences(store, name.entry, candidate, sentences, contents),
                **_overlaps(store, own),
                **translations[name.term],
            }
            for name, id_, own in zip(names, ids, lemmas, strict=True)
            for candidate in [{"id": id_, "term": name.term, "lemmas": own}]
        ]


def _relatives(store: Store, candidate: Record) -> list[Record]:
    return [
        {name: row[name] for name in ("relation", "term", "frequency")}
        for row in relatives_of(store, candidate)
    ]


def _sentences(
    store: Store, entry: int | None, candidate: Record, limit: int, contents: list[int] | None
) -> Record:
    rows = max(_POOL, limit + 1)
    if entry:
        found = store.records("review_entry_sentences", entry=entry, rows=rows, contents=contents)
    else:
        found = sentences_with(store, candidate, rows, contents)
    found[:_POOL] = _clearest_first(found[:_POOL])
    for sentence in found:
        if len(sentence["before"]) > _REACH:
            sentence["before"] = "… " + sentence["before"][-_REACH:].split(" ", 1)[-1]
        if len(sentence["after"]) > _REACH:
            sentence["after"] = sentence["after"][:_REACH].rsplit(" ", 1)[0] + " …"
    return {"sentences": found[:limit], "more": len(found) > limit}


def _clearest_first(sentences: list[Record]) -> list[Record]:
    """Short prose before headings and tables, many documents before one, and repeats last."""
    texts: Counter[str] = Counter()
    paths: Counter[str] = Counter()
    ranks: list[tuple[int, bool, int, int]] = []
    for sentence in sentences:
        text = sentence["before"] + sentence["match"] + sentence["after"]
        is_prose = text.rstrip().endswith((".", "!", "?")) and 30 < len(text) < 260
        ranks.append((texts[text], not is_prose, paths[sentence["path"]], len(ranks)))
        texts[text] += 1
        paths[sentence["path"]] += is_prose
    return [sentences[rank[-1]] for rank in sorted(ranks)]


def _overlaps(store: Store, lemmas: str) -> Record:
    words = lemmas.split()
    parts = {" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}
    values = {"lemmas": lemmas, "ids": [ngram_id(part) for part in parts - {lemmas}]}
    overlaps = {}
    for kind, limit in _OVERLAPS.items():
        found = store.records(f"review_{kind}", limit=limit, **values)
        overlaps[kind] = list({row["id"]: row for row in candidate_rows(store, found)}.values())
    return overlaps
