import pytest

TEXT = """You can open the can. The CAN bus is idle. It can fail, so leave it.

Clean the window frame. The net weight is low. Give first aid. Tell us about the window.

Mount the filesystems. Safety glasses are not made of safety glass. Wear safety glasses."""


@pytest.fixture
def job(corpus, write):
    corpus.ingest(write("a.txt", TEXT), label="job")
    corpus.rescore()
    return corpus


def glossary(corpus):
    rows = corpus.sql(
        "SELECT entry.term, frequency_here FROM terms_in('job') AS here"
        " JOIN dictionary AS entry ON entry.candidate_id = here.id AND entry.status = 'accepted'"
    )
    direct = corpus.sql("SELECT term, frequency_here FROM glossary_of('job')")
    assert sorted(direct, key=str) == sorted(rows, key=str)
    return sorted(tuple(row.values()) for row in rows)


def whole_corpus(corpus):
    rows = corpus.sql(
        "SELECT term, frequency FROM compdb_internal.entries_in(NULL)"
        " JOIN compdb_internal.entries ON id = entry_id"
    )
    return sorted(tuple(row.values()) for row in rows)


def test_entries_with_meaningful_capitals_claim_no_ordinary_words(job):
    job.accept("IT", "US", "AIDS", ".NET", "Windows")
    assert glossary(job) == whole_corpus(job) == []
    assert job.sql("SELECT term FROM candidates WHERE status <> 'undecided'") == []
    assert job.sql("SELECT * FROM concordance('Windows')") == []
    assert [job.lookup(term)["frequency"] for term in ("IT", "it")] == [0, 2]
    assert [job.lookup(term)["status"] for term in ("IT", "it")] == ["accepted", "undecided"]


def test_entries_with_the_same_lemmas_share_out_the_uses(job):
    expected = [("CAN", 1), ("can", 3), ("safety glass", 1), ("safety glasses", 2)]
    job.accept(*dict(expected))
    assert glossary(job) == whole_corpus(job) == expected
    for term, frequency in expected:
        assert job.lookup(term)["frequency"] == frequency
        assert len(job.sql("SELECT * FROM concordance(%s)", [term])) == frequency


def test_a_name_decides_a_word_that_is_mostly_written_as_the_name(corpus, write):
    text = "We run Debian here. They ship Debian too. You like Debian a lot. Visit debian now."
    corpus.ingest(write("a.txt", text))
    corpus.accept("Debian")
    assert corpus.lookup("debian")["status"] == "accepted"


def test_any_spelling_leads_to_the_translations(job):
    job.set_translation("file system", "de", "Dateisystem")
    job.set_translation("file system", "fr", "système de fichiers")
    job.set_translation("IT", "de", "EDV")

    def translations(term, language):
        rows = job.sql("SELECT translation FROM translations_of(%s, %s)", [term, language])
        return [row["translation"] for row in rows]

    for spelling in ("filesystems", "File-System", "FILE SYSTEMS"):
        assert translations(spelling, "DE") == ["Dateisystem"]
    assert translations("filesystem", None) == ["Dateisystem", "système de fichiers"]
    assert (translations("IT", "de"), translations("it", "de")) == (["EDV"], [])
    assert translations(None, "de") == translations("", "de") == []


def test_an_acronym_with_a_slash_is_found_in_small_letters(corpus, write):
    corpus.ingest(write("a.txt", "The CAD/CAM system is new."))
    assert corpus.lookup("cad/cam systems")["term"] == "CAD/CAM system"


def test_a_job_that_is_large_beside_its_dictionary_is_searched_by_index(corpus, write):
    filler = "".join(f"Step {n} is the one that you take after the last.\n\n" for n in range(300))
    uses = "Clean the heat sink.\n\nFit a heat-sink.\n\nThey heat, sink and cool.\n\n"
    job = write("job.txt", filler + uses + "Buy two heatsinks.\n\nClean the heat sink.\n")
    corpus.ingest([job, write("other.txt", "This heat sink has a drip tray.")])
    corpus.accept("heat sink", "drip tray")
    (chosen,) = corpus.sql(
        "SELECT compdb_internal.index_beats_pass(compdb_internal.contents_named(%s)) AS used",
        [str(job)],
    )
    assert chosen["used"]
    found = corpus.sql("SELECT term, frequency_here FROM glossary_of(%s)", [str(job)])
    assert found == [{"term": "heat sink", "frequency_here": 4}]
