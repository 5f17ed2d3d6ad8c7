"""Real files from other programs, with the facts known about each."""

import json

import pytest

from compdb.text.reading import DocumentReader, find_documents


@pytest.fixture(scope="module")
def samples(data):
    """Each document and bilingual sample's facts, with its reading."""
    facts = json.loads((data / "samples/expected.json").read_text(encoding="utf-8"))
    names = [name for name in facts if name.startswith(("documents/", "bilingual/"))]
    with DocumentReader("en") as reader:
        readings = reader.read(data / "samples" / name for name in names)
        return {name: (facts[name], each) for name, each in zip(names, readings, strict=True)}


def test_every_fact_about_the_samples_holds(samples):
    wrong = []
    for name, (facts, reading) in samples.items():
        texts = [block.text for block in reading.blocks()]
        wrong += [(name, "lacks", s) for s in facts["has"] if not any(s in t for t in texts)]
        wrong += [(name, "has", s) for s in facts["lacks"] if any(s in t for t in texts)]
    assert len(samples) >= 19
    assert wrong == []


def test_only_the_scan_is_refused(samples):
    errors = {name: reading.error for name, (_, reading) in samples.items() if reading.error}
    assert list(errors) == ["documents/image-only.pdf"]
    assert "OCR" in errors["documents/image-only.pdf"]


def test_a_trados_segment_counts_once(samples):
    _, reading = samples["bilingual/trados.sdlxliff"]
    assert " ".join(block.text for block in reading.blocks()).count("Second longer sentence") == 1


@pytest.mark.parametrize(
    ("name", "language", "phrase"),
    [
        ("inline-utf8.tmx", "de", "Sammelschlauch"),
        ("inline-utf16.tmx", "fr", "gros chat noir"),
        ("xliff12.xlf", "es", "Acerca de"),
        ("xliff20.xlf", "fr", "Certaines sources informations"),
        ("trados.sdlxliff", "fr", "Première phrase"),
        ("django-fr.po", "fr", "Requêtes SQL"),
    ],
)
def test_the_target_side_is_read_for_a_corpus_in_that_language(data, name, language, phrase):
    with DocumentReader(language) as reader:
        (reading,) = reader.read([data / "samples/bilingual" / name])
    assert any(phrase in block.text for block in reading.blocks())


def test_every_awkward_document_gives_its_frequencies(data, clone):
    cases = json.loads((data / "inputs/cases.json").read_text(encoding="utf-8"))
    cases = [case for case in cases if case["how"] == "ingest"]
    wrong = []
    for case in cases:
        with clone() as corpus:
            report = corpus.ingest([data / "inputs" / case["file"]], language=case["language"])
            wrong += [(case["file"], *outcome.notes) for outcome in report.failed]
            for term, expected in case["frequency"].items():
                found = (corpus.lookup(term) or {}).get("frequency") or 0
                wrong += [(case["file"], term, found, expected)] * (found != expected)
    assert len(cases) >= 24
    assert wrong == []


def words_kept(data, text_language, corpus_language):
    files = find_documents(sorted((data / "acter" / text_language).glob("*/texts"))).files
    with DocumentReader(corpus_language) as reader:
        return sum(
            len(block.text.split()) for each in reader.read(files) for block in each.blocks()
        )


@pytest.mark.parametrize("language", ["en", "fr", "nl"])
def test_acter_stays_in_its_own_language_and_is_refused_in_the_others(data, language):
    everything = words_kept(data, language, "xx")
    assert words_kept(data, language, language) > 0.999 * everything
    for other in {"en", "fr", "nl"} - {language}:
        assert words_kept(data, language, other) == 0
