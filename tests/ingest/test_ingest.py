import pytest

from compdb.errors import CompdbError, NotFoundError, UsageError
from compdb.ingest.counting import batches, stored_text
from tests.ingest.inputs import actions
from tests.texts import MANUAL, counts, frequency, manual, sentences


def test_ngrams_cross_no_punctuation_sentence_block_or_document(corpus, write, tmp_path):
    write("a.txt", "Drain the water tank")
    write(
        "b.txt", "Lid screws rust. Fill the water tank. Lid screws fall out.\n\nWater tank\n\nLid"
    )
    write("c.txt", "Order a water tank, lid screws and two water tanks.")
    corpus.ingest(tmp_path)
    assert corpus.sql("SELECT frequency, documents FROM ngrams WHERE lemmas = 'water tank'") == [
        {"frequency": 5, "documents": 3}
    ]
    assert frequency(corpus, "tank lid") == 0


def test_pos_contexts_have_a_tag_on_each_side(corpus, write):
    corpus.ingest(write("a.txt", "Close the fuel valve.\n\nThe fuel valve is red.\n\nFuel valve"))
    assert corpus.sql(
        "SELECT left_tag || ' ' || pattern || ' ' || right_tag AS context FROM pos_contexts"
        " WHERE ngram_id = (SELECT id FROM lookup('fuel valve')) ORDER BY 1"
    ) == [
        {"context": "DET NOUN NOUN AUX"},
        {"context": "DET NOUN NOUN PUNCT"},
        {"context": "EDGE NOUN NOUN EDGE"},
    ]


def test_long_runs_count_only_where_they_could_be_terms(corpus, write):
    corpus.ingest(write("a.txt", "Clean the engine oil filter housing with a rag."))
    assert frequency(corpus, "engine oil filter housing") == 1
    assert corpus.lookup("housing with a rag") is None
    assert corpus.sql("SELECT max(words) FROM ngrams") == [{"max": 3}]


def test_a_copy_counts_once_and_outlives_the_original(corpus, write):
    original, copy = (write(name, "Tighten the drive belt.") for name in ("a.txt", "b.md"))
    assert actions(corpus.ingest([original, copy])) == ["added", "copy"]
    assert frequency(corpus, "drive belt") == 1
    corpus.remove(original)
    assert frequency(corpus, "drive belt") == 1
    corpus.remove(copy)
    assert frequency(corpus, "drive belt") == 0


def test_a_revision_replaces_the_document_and_is_tagged_only_where_it_changed(corpus, write):
    path = write("a.txt", manual(1) + "\nGrease the ball joint.")
    (first,) = corpus.ingest(path, label="march").outcomes
    seen = corpus.lookup("oil filter")["first_seen"]
    assert actions(corpus.ingest(path)) == ["unchanged"]
    report = corpus.ingest(write("a.txt", manual(1) + "\nGrease the tie rod."))
    assert (actions(report), report.sentences_tagged) == (["replaced"], 1)
    assert (frequency(corpus, "ball joint"), frequency(corpus, "tie rod")) == (0, 1)
    assert corpus.lookup("oil filter")["first_seen"] == seen
    assert [(row["id"], row["label"]) for row in corpus.documents()] == [(first.document, "march")]


@pytest.mark.parametrize("other", [manual(1), "Heat pump HP-8: installation and service", ""])
def test_a_reused_name_keeps_both_documents(corpus, write, other):
    corpus.ingest(write("inbox.md", MANUAL.read_text(encoding="utf-8")))
    report = corpus.ingest(write("inbox.md", other))
    assert actions(report) == ["name reused"]
    assert len(corpus.documents()) == 2
    assert frequency(corpus, "defrost cycle") == 3
    assert actions(corpus.ingest(write("inbox.md", other))) == ["unchanged"]


def test_a_shared_notice_does_not_make_a_revision(corpus, write):
    text = MANUAL.read_text(encoding="utf-8")
    corpus.ingest(write("a.md", manual(1, 12) + "\n" + text))
    assert actions(corpus.ingest(write("a.md", manual(1, 12) + manual(2, 200)))) == ["name reused"]


def test_the_start_of_a_file_that_was_being_rewritten_does_not_stay(corpus, write):
    for text in (manual(1), manual(1)[:60], manual(1)):
        corpus.ingest(write("a.txt", text))
    assert len(corpus.documents()) == 1
    assert corpus.verify().ok


def test_prune_keeps_the_text_that_a_reused_name_holds_now(corpus, write, tmp_path):
    corpus.ingest(write("a.txt", "Tighten the drive belt."))
    corpus.ingest(write("a.txt", "Wash your hands."))
    write("a.txt", "Tighten the drive belt.")
    corpus.ingest(tmp_path, prune=True)
    assert (frequency(corpus, "drive belt"), frequency(corpus, "hands")) == (1, 0)
    write("a.txt", "Grease every tie rod.")
    corpus.ingest(tmp_path, prune=True)
    assert (frequency(corpus, "drive belt"), frequency(corpus, "tie rod")) == (0, 1)


def test_a_renamed_file_stays_in_its_job(corpus, write, tmp_path):
    corpus.ingest(path := write("a.txt", manual(1)), label="job")
    moved = path.rename(tmp_path / "b.txt")
    corpus.ingest(tmp_path, prune=True)
    assert [row["path"] for row in corpus.documents(["job"])] == [str(moved)]


def test_conllu_tokens_may_hold_bars_and_spaces(corpus, write):
    rows = ["1\ta|b\ta|b\tNOUN", "2\tNew York\tNew York\tPROPN"]
    corpus.ingest(write("a.conllu", "".join(row + "\t_" * 6 + "\n" for row in rows)))
    assert frequency(corpus, "new york") == 1
    assert corpus.verify().ok


def test_a_short_note_is_replaced_after_an_edit_of_every_phrase(corpus, write):
    corpus.ingest(write("a.txt", "Close the fuel valve."))
    assert actions(corpus.ingest(write("a.txt", "Close an oil valve."))) == ["replaced"]


def test_replace_overrides_a_reused_name(corpus, write):
    corpus.ingest(write("a.txt", "Tighten the drive belt."))
    assert actions(corpus.ingest(write("a.txt", "Wash your hands."), replace=True)) == ["replaced"]
    assert frequency(corpus, "drive belt") == 0


def test_prune_mirrors_the_named_folder_alone(corpus, write, tmp_path):
    kept, *gone = (write(f"{name}.txt", manual(name)) for name in ("in/a", "in/b", "inbox/c"))
    corpus.ingest(tmp_path)
    for path in gone:
        path.unlink()
    corpus.ingest(tmp_path / "in")
    assert actions(corpus.ingest(tmp_path / "in", prune=True, dry_run=True))[-1] == "pruned"
    assert len(corpus.documents()) == 3
    corpus.ingest(tmp_path / "in", prune=True)
    assert [row["path"] for row in corpus.documents()] == [str(kept), str(gone[1])]


def test_prune_spares_a_folder_that_is_missing(corpus, write, tmp_path):
    corpus.ingest(write("share/a.txt", manual(1)))
    (tmp_path / "share").rename(tmp_path / "unmounted")
    assert actions(corpus.ingest(tmp_path / "share", prune=True)) == ["failed"]
    assert len(corpus.documents()) == 1


def test_documents_are_removed_by_path_folder_label_or_id(corpus, write, tmp_path):
    files = [write(f"{name}.txt", manual(name, 3)) for name in ("a", "sub/b", "c", "d")]
    ids = [outcome.document for outcome in corpus.ingest(files).outcomes]
    corpus.ingest(files[2], label="job")
    corpus.ingest(files[2], label="later job")
    assert corpus.remove("later job") == []
    files[0].unlink()
    with pytest.raises(NotFoundError, match="nowhere"):
        corpus.remove([files[0], "nowhere"])
    for doc in (files[0], tmp_path / "sub", "job", ids[3]):
        assert len(corpus.remove(doc)) == 1
    assert not any(counts(corpus).values())


def test_a_label_that_is_another_documents_id_removes_nothing(corpus, write):
    (first,) = corpus.ingest(write("a.txt", manual(1))).outcomes
    corpus.ingest(write("b.txt", manual(2)), label=str(first.document))
    with pytest.raises(UsageError, match="label and a document's id"):
        corpus.remove(str(first.document))


def test_counts_do_not_depend_on_batches_or_workers(corpus, clone, write, tmp_path, monkeypatch):
    large = write("large.txt", manual(1, 150) * 2)
    write("large copy.txt", manual(1, 150) * 2)
    for seed in range(6):
        write(f"{seed}.txt", manual(seed, 10))
    corpus.ingest(tmp_path)
    monkeypatch.setattr(batches, "BATCH_WORDS", 400)
    monkeypatch.setattr(stored_text, "_PAGE_SENTENCES", 40)
    with clone() as other:
        other.ingest(tmp_path, jobs=2)
        assert counts(other) == counts(corpus)
        other.remove([large, tmp_path / "large copy.txt"])
        assert other.verify().ok


def test_conllu_keeps_its_own_lemmas_and_still_matches_the_dictionary(corpus, write):
    def sentence(*tokens):
        rows = (f"{n}\t{t}\t_\t_\t_\t_\t_\t_\n" for n, t in enumerate(tokens, 1))
        return "".join(rows) + "\n"

    verb = sentence("Operating\toperate\tVERB", "systems\tsystem\tNOUN")
    noun = sentence("operating\toperating\tNOUN", "system\tsystem\tNOUN")
    corpus.accept("operating system")
    path = write("a.conllu", verb * 3 + noun)
    corpus.ingest(path)
    corpus.rescore()
    found = corpus.lookup("operating system")
    assert (found["lemmas"], found["frequency"], found["status"]) == (
        "operate system",
        3,
        "accepted",
    )
    corpus.remove(path)
    corpus.ingest(write("b.txt", "The operating system boots."))
    corpus.rescore()
    assert corpus.lookup("operating system")["status"] == "accepted"


def test_an_overlong_token_is_no_word(corpus, write):
    corpus.ingest(write("a.txt", f"Copy the {'abcdefghij' * 400} key file."))
    assert (corpus.status()["words"], frequency(corpus, "the key")) == (4, 0)


def test_colliding_ids_are_refused_not_merged(corpus, write):
    corpus.ingest(write("a.txt", "Tighten the drive belt."))
    corpus.sql("UPDATE compdb_internal.counts SET lemmas = 'fan belt' WHERE lemmas = 'drive belt'")
    before = counts(corpus)
    with pytest.raises(CompdbError, match="'fan belt' and 'drive belt' have the same id"):
        corpus.ingest(write("b.txt", "Replace a drive belt."))
    assert counts(corpus) == before


def test_another_analyser_is_refused_until_a_rebuild(corpus, write):
    corpus.ingest([MANUAL, write("a.txt", " ".join(sentences(1, 9)))])
    corpus.accept("heat pump")
    before, seen = counts(corpus), corpus.lookup("heat pump")["first_seen"]
    corpus.sql("UPDATE compdb_internal.corpus SET analyser = '0/older'")
    corpus.sql("UPDATE compdb_internal.sentences SET tags = set_byte(tags, 0, 16)")
    with pytest.raises(CompdbError, match="compdb rebuild"):
        corpus.ingest(write("b.txt", "A new sentence."))
    corpus.rebuild()
    assert counts(corpus) == before
    found = corpus.lookup("heat pump")
    assert (found["first_seen"], found["status"]) == (seen, "accepted")
    assert actions(corpus.ingest(write("b.txt", "A new sentence."))) == ["added"]


@pytest.mark.parametrize(
    ("language", "text", "term", "lemmas"),
    [
        (
            "fr",
            "La pale de rotor tourne. Les pales de rotor sont longues. Une pale de rotor se fend.",
            "pale de rotor",
            "pales de rotor",
        ),
        (
            "nl",
            "Het rotorblad draait. De rotorbladen zijn lang. Een rotorblad kan scheuren.",
            "rotorblad",
            "rotorbladen",
        ),
    ],
)
def test_other_languages(corpus, write, language, text, term, lemmas):
    corpus.ingest(write("a.txt", text), language=language)
    corpus.rescore()
    assert corpus.top(1)[0]["term"] == term
    assert frequency(corpus, lemmas) == 3
    with pytest.raises(UsageError, match="--corpus"):
        corpus.ingest(write("b.txt", "Hello."), language="en")


def test_a_pipeline_that_cannot_be_fetched_creates_no_corpus(corpus, write, monkeypatch):
    def fail(*_, **__):
        raise CompdbError("Could not fetch it.")

    monkeypatch.setattr("compdb.text.analysis.pipelines.fetch", fail)
    monkeypatch.setattr(corpus, "_open", lambda create: pytest.fail("The corpus was opened."))
    with pytest.raises(CompdbError, match="Could not fetch"):
        corpus.ingest(write("a.txt", "Hola."), language="es_no_such_sm")
