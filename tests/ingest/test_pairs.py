"""Pairs follow their document."""

import pytest

from tests.ingest.inputs import actions, lines, memory, pairs
from tests.texts import frequency

SOURCES = ["Tighten the drive belt.", "Grease the tie rod now.", "Drain the water tank."]
GERMAN = ["Den Antriebsriemen spannen.", "Jetzt die Spurstange fetten.", "Den Wassertank leeren."]
FRENCH = ["Tendez la courroie.", "Graissez la biellette.", "Videz le réservoir d'eau."]


def units(targets, count=3):
    return list(zip(SOURCES, targets, strict=True))[:count]


def stored(language, targets, count=3):
    return {(language, *unit) for unit in units(targets, count)}


@pytest.fixture
def translated(write):
    return write("en.txt", "\n".join(SOURCES)), {"de": write("de.txt", "\n".join(GERMAN))}


def test_a_memory_keeps_its_pairs_through_revision_rebuild_and_removal(corpus, write):
    (outcome,) = corpus.ingest(write("a.tmx", memory(units(GERMAN)))).outcomes
    assert (outcome.pairs, pairs(corpus)) == ({"de": 3}, stored("de", GERMAN))
    corpus.ingest(path := write("a.tmx", memory(units(GERMAN, 2))))
    corpus.rebuild()
    assert pairs(corpus) == stored("de", GERMAN, 2)
    assert corpus.verify().ok
    corpus.remove(path)
    assert pairs(corpus) == set()


@pytest.mark.parametrize("name", ["a.tmx", "b.tmx"])
def test_two_memories_of_one_text_both_keep_their_pairs(corpus, write, name):
    corpus.ingest(first := write("a.tmx", memory(units(GERMAN))))
    first.unlink()
    corpus.ingest(write(name, memory(units(FRENCH), "fr")))
    assert pairs(corpus) == stored("de", GERMAN) | stored("fr", FRENCH)
    assert frequency(corpus, "drive belt") == 1


def test_a_changed_target_is_noticed(corpus, write):
    corpus.ingest(write("a.tmx", memory(units(GERMAN))))
    changed = ["Den Treibriemen spannen.", *GERMAN[1:]]
    assert actions(corpus.ingest(write("a.tmx", memory(units(changed))))) == ["replaced"]
    assert pairs(corpus) == stored("de", changed)


def test_a_memory_that_an_older_reader_stored_gains_its_pairs(corpus, write, monkeypatch):
    path = write("a.tmx", memory(units(GERMAN)))
    with monkeypatch.context() as older:
        older.setattr("compdb.text.reading.VERSION", 1)
        older.setattr("compdb.text.aligning.pairs_of", lambda blocks: ())
        corpus.ingest(path)
    assert actions(corpus.ingest(path)) == ["updated"]
    assert pairs(corpus) == stored("de", GERMAN)


def test_translations_are_added_changed_and_kept(corpus, translated, write):
    source, german = translated
    assert actions(corpus.ingest(source, translations=german)) == ["added"]
    assert actions(corpus.ingest(source, translations=german)) == ["unchanged"]
    french = f"fr={write('fr.txt', chr(10).join(FRENCH))}"
    assert actions(corpus.ingest(source, translations=[french])) == ["updated"]
    changed = ["Den Treibriemen spannen.", *GERMAN[1:]]
    write("de.txt", "\n".join(changed))
    assert actions(corpus.ingest(source, translations=german)) == ["updated"]
    assert actions(corpus.ingest(source)) == ["unchanged"]
    assert pairs(corpus) == stored("de", changed) | stored("fr", FRENCH)


def test_a_revision_keeps_the_pairs_of_the_sentences_that_stay(corpus, translated, write):
    source, german = translated
    corpus.ingest(source, translations=german)
    write("en.txt", "\n".join([*SOURCES[:2], "Drain the oil tank."]))
    (outcome,) = corpus.ingest(source).outcomes
    assert pairs(corpus) == stored("de", GERMAN, 2)
    assert "1 of its pairs in de left" in outcome.notes[0]
    write("en.txt", "\n".join(SOURCES))
    corpus.ingest(source)
    corpus.ingest(source, translations=german)
    assert pairs(corpus) == stored("de", GERMAN)


@pytest.mark.parametrize("exported", [6, 16])
def test_a_partial_export_takes_no_pairs_from_a_memory(corpus, write, exported):
    whole = [(line, f"Das ist der Satz Nummer {n}.") for n, line in enumerate(lines(1, 21))]
    corpus.ingest(write("a.tmx", memory(whole[:20])))
    (outcome,) = corpus.ingest(write("a.tmx", memory(whole[:exported]))).outcomes
    assert (outcome.action, len(pairs(corpus))) == ("name reused", 20)
    assert f"{exported} pairs in de instead of 20" in outcome.notes[0]
    assert actions(corpus.ingest(write("a.tmx", memory(whole)))) == ["replaced"]
    assert (len(corpus.documents()), len(pairs(corpus))) == (1, 21)


def test_a_memory_that_breaks_off_late_leaves_nothing_and_spoils_no_other(corpus, write):
    many = [
        (f"{n}. {source}", f"{n}. {target}") for n in range(400) for source, target in units(GERMAN)
    ]
    broken = write("a.tmx", memory(many)[:-100])
    first, second = corpus.ingest([broken, write("b.tmx", memory(units(FRENCH), "fr"))]).outcomes
    assert (first.action, second.action) == ("failed", "added")
    assert "not well-formed" in first.notes[0]
    assert pairs(corpus) == stored("fr", FRENCH)
    assert frequency(corpus, "drive belt") == 1
