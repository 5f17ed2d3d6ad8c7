from pathlib import Path

import pytest

from compdb import Corpus
from compdb.errors import NotFoundError, UsageError
from compdb.suggest.memory import StoredMemory
from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.translator import Translator
from compdb.text.aligning.pairs import Pair

EXAMPLES = Path(__file__).parents[2] / "examples"
QUEUE = [
    ("Open the print queue.", "Öffnen Sie die Warteschlange."),
    ("The print queue is empty.", "Die Warteschlange ist leer."),
    ("Clear the print queue.", "Leeren Sie die Druckerschlange."),
    ("Open the door.", "Öffnen Sie die Tür."),
    ("The tray is empty.", "Das Fach ist leer."),
    ("Clear the tray.", "Leeren Sie das Fach."),
]


def texts(rows):
    return [row["translation"] for row in rows]


def firsts(rows):
    return [(row["term"], row["language"], row["translation"]) for row in rows if row["rank"] == 1]


def test_the_command_gives_ranked_rows_for_terms_as_typed(translated, run):
    rows = run("suggest", "Heat-Sink", "no such thing", "--to", "de,fr", "--json").json
    assert [(term, language, text.lower()) for term, language, text in firsts(rows)] == [
        ("Heat-Sink", "de", "kühlkörper"),
        ("Heat-Sink", "fr", "dissipateur thermique"),
    ]
    assert (rows[0]["segments"], rows[0]["confidence"] > 0.85) == (2, True)
    shown = run("suggest", "heat sink", "no such thing", "--to", "German")
    assert "[heat sink]" in shown.out and "[Kühlkörper]" in shown.out
    assert "no translation of 'no such thing'" in shown.err


def test_without_terms_the_filters_of_export_choose_them(translated, run):
    manual = EXAMPLES / "manual.md"
    proposed = {row["term"] for row in translated.suggest(to="de", within=manual)}
    assert "buffer tank" in proposed and "stainless steel" not in proposed
    translated.accept("buffer tank", "cable gland")
    assert firsts(translated.suggest(to="de", accepted=True)) == [
        ("buffer tank", "de", "Pufferspeicher")
    ]
    assert "Warmwasserspeicher" in run("suggest", "--words", "3", "--to", "de").out


def test_stored_pairs_give_what_a_list_of_them_gives(corpus, memory):
    # Enough that the words and the phrase are sampled.
    pairs = [
        (f"{source[:-1]} in room {number}.", f"{target[:-1]} in Raum {number}.")
        for number in range(200)
        for source, target in QUEUE
    ]
    corpus.ingest([memory("a.tmx", pairs[600:]), memory("b.tmx", pairs[:700])])
    listed = Translator(ListMemory([Pair("de", *pair) for pair in pairs], "en", "de"))
    for phrase in ("print queue", "tray", "room"):
        stored = [(row["translation"], row["confidence"]) for row in corpus.suggest(phrase)]
        assert stored == [each[:2] for each in listed.suggest(phrase)] != []


def test_a_forbidden_translation_is_reported_and_never_suggested(corpus, memory, run):
    corpus.ingest(memory("a.tmx", QUEUE))
    assert texts(corpus.suggest("print queue"))[:2] == ["Warteschlange", "Druckerschlange"]
    corpus.set_translation("print queue", "de-DE", "Warteschlangen", "forbidden")
    result = run("suggest", "Print Queues", "--to", "de", "--json")
    assert [text[:15] for text in texts(result.json)] == ["Druckerschlange"]
    assert "'Warteschlangen', which is forbidden in de, in 2 of 3 segments" in result.err


def test_an_acronym_is_not_the_word_that_it_looks_like(corpus, memory):
    pairs = [(f"Clean it {n} times.", f"Reinigen Sie es {n} Mal.") for n in range(80)]
    pairs += [
        ("Ask the IT first.", "Fragen Sie zuerst die EDV."),
        ("Call the IT.", "Rufen Sie die EDV."),
    ]
    corpus.ingest(memory("a.tmx", pairs))
    corpus.accept("IT")
    assert texts(corpus.suggest("IT"))[0] == "EDV"
    assert len(corpus.contexts("IT", to="de")) == len(corpus.contexts("IT")) == 2
    assert len(corpus.sql("SELECT * FROM parallel_concordance('IT', 'de')")) == 2


def test_a_language_and_its_only_region_stand_for_each_other(corpus, memory):
    counted = "SELECT count(*) FROM parallel_concordance('print queues', 'DE')"
    corpus.ingest(memory("a.tmx", QUEUE, "de-DE"))
    assert firsts(corpus.suggest("tray", to="de")) == [("tray", "de", "Fach")]
    assert corpus.sql(counted) == [{"count": 3}]
    corpus.ingest(memory("b.tmx", QUEUE, "de-CH"))
    with pytest.raises(NotFoundError, match="only into de-CH, de-DE"):
        corpus.suggest("tray", to="de")
    assert corpus.sql(counted) == [{"count": 0}]


def test_mistakes_name_their_cure(corpus, write, memory):
    corpus.ingest(write("a.txt", "Open the print queue."))
    with pytest.raises(NotFoundError, match="--translation fr=PATH"):
        corpus.suggest("print queue", to="fr")
    corpus.ingest(memory("a.tmx", QUEUE))
    for terms, options in (
        ("", {}),
        ("a " * 21, {}),
        ("a\0b", {}),
        ("tray", {"n": 3}),
        ("tray", {"to": "en"}),
    ):
        with pytest.raises(UsageError):
            corpus.suggest(terms, **options)


def test_contexts_of_a_translation_say_which_term_to_give(translated, run):
    translated.set_translation("heat sink", "de", "Kühlkörper")
    for options in ((), ("--to", "de")):
        assert "translation of 'heat sink'" in run("contexts", "kühlkörper", *options).err
        assert "the corpus's language (en)" in run("contexts", "heiß", *options).err


def test_contexts_mark_both_terms(translated, run):
    shown = run("contexts", "heatsink", "--to", "de", "--to", "fr").out
    assert "The [heat sink] can be hot.\n    de: Der [Kühlkörper] kann heiß sein." in shown
    assert "fr: Le [dissipateur thermique] peut" in shown
    (row,) = translated.contexts("heat pump", 1, to="de")
    assert row["target_before"] + row["target_match"] + row["target_after"] == row["target"]
    assert translated.sql("SELECT * FROM parallel_concordance('heat pumps', 'de', 1)") == [
        {name: row[name] for name in ("path", "source", "target")}
    ]


def test_adopting_fills_only_gaps_and_can_be_reverted(translated, run, tmp_path):
    translated.accept("heat pump", "buffer tanks", "flow switch", "cable gland", "pump")
    translated.set_translation("flow switch", "de", "Durchflussschalter")
    stored = "SELECT term, translation FROM translations ORDER BY term"
    before = translated.sql(stored)
    assert translated.export(tmp_path / "a.tsv", format="deepl", to="de").written == 1

    adoption = run("suggest", "--adopt", "--to", "de", "--json").json
    assert dict(row.values() for row in translated.sql(stored)) == {
        "buffer tanks": "Pufferspeicher",
        "flow switch": "Durchflussschalter",
        "heat pump": "Wärmepumpe",
    }
    assert {row["term"] for row in adoption["left"]} == {"cable gland", "pump"}
    assert translated.adopt(to="de").operation is None
    assert translated.adopt("heat sink", to="de").left[0]["reason"] == "not accepted"
    translated.revert(adoption["operation"])
    assert translated.sql(stored) == before


def test_an_adopted_translation_is_marked_until_a_person_sets_it(translated):
    marked = "SELECT term FROM translations WHERE adopted_from = 'memory' ORDER BY term"
    translated.accept("heat pump", "buffer tank")
    translated.set_translation("flow switch", "de", "Durchflussschalter")
    translated.adopt(to="de")
    translated.set_translation("buffer tank", "fr", "ballon tampon")
    translated.set_translation("heat pump", "de", "Wärmepumpe")
    assert translated.sql(marked) == [{"term": "buffer tank"}]
    translated.revert("last")
    assert translated.sql(marked) == [{"term": "buffer tank"}, {"term": "heat pump"}]


def test_a_frequent_terms_whole_segment_is_found_beyond_its_sample(corpus, memory):
    pairs = [(f"Open tray {n} now.", f"Öffnen Sie jetzt Fach {n}.") for n in range(400)]
    corpus.ingest(memory("a.tmx", [*pairs, ("Tray:", "Fach (oben):")]))
    assert texts(corpus.suggest("tray"))[0] == "Fach (oben)"


def test_a_reader_suggests_and_an_editor_adopts(translated, run):
    translated.accept("heat pump")
    urls = [run("db", "url", login, "--json").json["url"] for login in ("--reader", "--editor")]
    with Corpus(urls[0]) as reader, Corpus(urls[1]) as editor:
        assert reader.suggest(to="de", n=5) == translated.suggest(to="de", n=5) != []
        assert reader.contexts("heat pump", to="fr") == translated.contexts("heat pump", to="fr")
        for query in ("TABLE suggestions", "SELECT * FROM parallel_concordance('heat pump', 'de')"):
            assert reader.sql(query) == translated.sql(query) != []
        assert texts(editor.adopt(to="de").adopted) == ["Wärmepumpe"]


def test_two_tags_for_one_language_give_each_suggestion_once(corpus, memory):
    label = ("Print queue", "Druckwarteschlange")
    corpus.ingest([memory("a.tmx", QUEUE, "de"), memory("b.tmx", [*QUEUE[3:], label], "de-DE")])
    assert firsts(corpus.suggest("tray")) == [("tray", "de", "Fach")]
    assert firsts(corpus.suggest("print queue")) == [("print queue", "de", "Druckwarteschlange")]
    assert len(corpus.contexts("tray", to="de")) == 2


def test_what_was_learnt_of_a_memory_is_kept_until_its_pairs_change(corpus, memory, monkeypatch):
    corpus.ingest(memory("a.tmx", QUEUE[:3]))
    corpus.suggest("print queue")
    corpus.ingest(memory("b.tmx", QUEUE[3:]))
    pairs = [Pair("de", *sides) for sides in QUEUE]
    fresh = Translator(ListMemory(pairs, "en", "de")).suggest("print queue")
    rows = corpus.suggest("print queue")
    assert [row["confidence"] for row in rows] == [each.confidence for each in fresh]
    monkeypatch.delattr(StoredMemory, "samples")
    assert corpus.suggest("print queue") == rows
