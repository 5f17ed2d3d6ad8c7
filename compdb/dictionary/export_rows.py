"""Makes an export's rows: of what is stored, for sheets, or of what is served, for glossaries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import fields, replace

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.dictionary.domains import domains_named
from compdb.dictionary.files import Entry, ExportRow, Skipped, Suggestion, Translation
from compdb.dictionary.files.fingerprints import fingerprint_cell
from compdb.dictionary.files.meaning import read_cell
from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.dictionary.loading import StoredSense, load_entries
from compdb.dictionary.serving import load_served
from compdb.text.languages.tags import distinct_languages, serving_languages

_STORED = [field.name for field in fields(Entry) if field.name not in ("status", "candidate_id")]

# A source term, and what is served for it in each language.
Terms = dict[str, dict[str, ServedTerm]]


def stored_rows(
    store: Store,
    records: Sequence[Record],
    to: Mapping[str, list[str]],
    domain: str | None,
    contents: list[int] | None,
    approved: bool,
) -> list[ExportRow]:
    """A row for each sense of each record. A candidate too may have a note or translation.

    `to` has the stored tags that serve each language wanted. Examples come from `contents`.
    """
    terms = [record["term"] for record in records]
    senses: dict[str, list[StoredSense]] = defaultdict(list)
    for sense in load_entries(store, terms=terms, approved=approved):
        senses[sense.term].append(sense)
    tags = {tag for serving in to.values() for tag in serving}
    domains = [] if domain is None else domains_named(store, domain)
    suggestions, examples = (
        _suggestions(store, terms, list(to)),
        _examples(store, records, contents),
    )
    origin = store.value("sheet_origin")

    def marked(row: ExportRow, sense: int) -> ExportRow:
        return replace(row, as_exported=fingerprint_cell(origin, sense, row))

    # Each concept stands where its first term would.
    concepts: dict[object, list[ExportRow]] = defaultdict(list)
    for number, record in enumerate(records):
        variants, example = examples.get(record["term"], ((), None))
        row = ExportRow(
            record["term"],
            None if record["status"] == "undecided" else record["status"],
            long_form=record.get("long_form"),
            candidate_id=record["id"],
            variants=variants,
            frequency=record.get("frequency_here") or record["frequency"],
            documents=record["documents"],
            probability=record["probability"],
            ln_lambda=record["ln_lambda"],
            example=example,
            kind=record.get("kind"),
            suggestions=tuple(suggestions.get(record["term"], ())),
        )
        own = senses[row.term]
        for sense in [each for each in own if each.domain in domains] or own:
            values = {name: getattr(sense, name) for name in _STORED}
            if to:
                values["translations"] = tuple(t for t in sense.translations if t.language in tags)
            values["long_form"] = sense.long_form or row.long_form
            filled = replace(row, source=sense.source, **values)
            concepts[sense.concept or number].append(marked(filled, sense.sense))
        if not own:
            concepts[number].append(marked(row, 1))
    return [row for synonyms in concepts.values() for row in synonyms]


def _suggestions(store: Store, terms: list[str], wanted: list[str]) -> dict[str, list[Suggestion]]:
    """Each term's, under the tags of the export's columns, which may differ from the memories'."""
    memories = [memory.language for memory in store.rows("memories")]
    memories = list(dict.fromkeys([*memories, *store.value("outside_languages")]))
    if not wanted:
        stored = store.value("translation_languages")
        wanted = [[*serving_languages(tag, stored), tag][0] for tag in distinct_languages(memories)]
    serving = {language: serving_languages(language, memories) for language in wanted}
    by_memory = defaultdict(list)
    tags = [tag for found in serving.values() for tag in found]
    for row in store.rows("exported_suggestions", terms=terms, languages=tags):
        by_memory[row.term, row.language].append(row)
    suggestions: dict[str, list[Suggestion]] = defaultdict(list)
    for term in dict.fromkeys(term for term, _ in by_memory):
        for language, found in serving.items():
            rows = [row for tag in found for row in by_memory.get((term, tag), ())]
            remembered = [row for row in rows if row.confidence is not None]
            best = [row for row in remembered if row.language == remembered[0].language]
            best += [row for row in rows if row.confidence is None]
            suggestions[term] += [Suggestion(language, *row[2:]) for row in best]
    return suggestions


def _examples(
    store: Store, records: Sequence[Record], contents: list[int] | None
) -> dict[str, tuple[tuple[str, ...], str | None]]:
    """Each term's other spellings, and a sentence."""
    lemmas = {record["term"]: record["lemmas"] for record in records if record["frequency"]}
    if not lemmas:
        return {}
    store.run("use_indexes_only")
    found = store.rows(
        "exported_examples", terms=list(lemmas), lemmas=list(lemmas.values()), contents=contents
    )
    return {row.term: (tuple(row.variants), row.example) for row in found}


def served_terms(
    store: Store, records: Sequence[Record], to: list[str], source: str | None, domain: str | None
) -> Terms:
    """The source terms that stand for the records' entries, in the records' order."""
    served = {tag: load_served(store, tag, source, domain) for tag in to}
    first = served[to[0]]
    terms = [record["term"] for record in records if record["term"] in first]
    if source:
        places = {record["entry_id"]: place for place, record in enumerate(records)}
        found = ((places.get(s.entry_id), term) for term in first for s in first[term].senses)
        terms = [term for _, term in sorted(pair for pair in found if pair[0] is not None)]
    return {term: {tag: served[tag][term] for tag in to} for term in terms}


def sense_rows(store: Store, terms: Terms) -> list[ExportRow]:
    """For people, who get every sense with its admitted and forbidden words."""
    ids = {s.entry_id for each in terms.values() for one in each.values() for s in one.senses}
    notes = {(s.entry_id, s.domain): s.note for s in load_entries(store, ids=ids, approved=True)}
    rows = []
    for term, languages in terms.items():
        senses: dict[tuple[ServedSense, int], list[Translation]] = defaultdict(list)
        for tag, served in languages.items():
            seen = []
            for sense in served.senses:
                seen.append(bare := sense._replace(preferred=None, admitted=(), forbidden=()))
                senses[bare, seen.count(bare)] += [
                    *(Translation(tag, text) for text in filter(None, [sense.preferred])),
                    *(Translation(tag, text, "admitted") for text in sense.admitted),
                    *(Translation(tag, text, "forbidden") for text in sense.forbidden),
                ]
        rows += [
            ExportRow(
                term,
                note=notes.get((sense.entry_id, sense.domain)),
                translations=tuple(translations),
                part_of_speech=sense.part_of_speech,
                domain=sense.domain,
                definition=sense.definition,
                do_not_translate=sense.do_not_translate,
            )
            for (sense, _), translations in senses.items()
        ]
    return rows


def engine_rows(terms: Terms) -> tuple[list[ExportRow], list[Skipped], list[str]]:
    """A row for each term that has a translation; the others; and those not written as stored.

    An engine matches letter for letter, so it gets "log in (v.)" as "log in".
    """
    rows, skipped, reread = [], [], []
    offers: dict[str, dict[tuple[Translation, ...], None]] = defaultdict(dict)
    for term, languages in terms.items():
        reasons = dict.fromkeys(each.reason for each in languages.values() if each.reason)
        skipped += [Skipped(term, "; ".join(reasons))] * bool(reasons)
        chosen = {tag: each.translation for tag, each in languages.items() if each.translation}
        meant = [reading.text for reading in read_cell(term, remarks=False)]
        is_reread = meant != [term] or any(each.is_reread for each in languages.values())
        if len(meant) > 1 and any(each.is_reread for each in languages.values()):
            skipped.append(Skipped(term, "it lists several terms, and several translations"))
            continue
        reread += [term] * (bool(chosen) and is_reread)
        for text in meant if chosen else ():
            offers[text][tuple(Translation(*pair) for pair in chosen.items())] = None
    for text, (translations, *rivals) in offers.items():
        if rivals:
            skipped.append(Skipped(text, "several entries mean it, and differ in translation"))
        else:
            rows.append(ExportRow(text, translations=translations))
    return rows, skipped, reread
