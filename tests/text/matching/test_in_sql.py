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


@pytest.mark.parametrize("claimed_words", [1, 10, 10_000, 1_000_000])
def test_a_job_of_any_size_has_the_same_glossary(corpus, write, claimed_words):
    """Its size chooses how it is read: by index or whole, and by one process or two."""
    uses = [
        *("Clean the heat sink.", "Fit a heat-sink.", "They heat, sink and cool."),
        *("Buy two heatsinks.", "Clean the heat sink.", "Ask IT about it.", "DO IT NOW."),
        *("Install .NET today.", "Its NET weight is low.", "Then .NET starts, and IT is glad."),
    ]
    job = write("job.txt", "\n\n".join(uses))
    corpus.ingest([job, write("other.txt", "This heat sink has a drip tray.\n\n" * 50)])
    corpus.accept("heat sink", "drip tray", "IT", ".NET")
    corpus.sql("UPDATE compdb_internal.contents SET words = %s", [claimed_words])
    found = corpus.sql("SELECT term, frequency_here FROM glossary_of(%s)", [str(job)])
    assert dict(row.values() for row in found) == {"heat sink": 4, "IT": 2, ".NET": 2}
