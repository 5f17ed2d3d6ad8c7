from pathlib import Path

from compdb.suggest.storing import pairs_of

EXAMPLES = Path(__file__).parents[2] / "examples"
EVERYTHING = "SELECT * FROM suggestions ORDER BY term, language, rank"
VERSIONS = "SELECT term, language, xmin::text FROM compdb_internal.sought_terms"


def german(corpus, term):
    query = "SELECT translation FROM suggestions WHERE term = %s AND language = 'de' ORDER BY rank"
    return [row["translation"] for row in corpus.sql(query, [term])]


def test_the_view_follows_proposals_and_decisions(translated):
    (row,) = translated.sql(
        "SELECT * FROM suggestions WHERE (term, language, rank) = ('buffer tank', 'de', 1)"
    )
    assert row["candidate_id"] == translated.lookup("buffer tank")["id"]
    assert (row["translation"], row["segments"]) == ("Pufferspeicher", 3)
    translated.accept("once a year", "Heat Pumps")
    translated.reject("buffer tank")
    assert translated.rescore().suggested >= 2
    assert german(translated, "once a year")[0] == "einmal im Jahr"
    assert german(translated, "Heat Pumps")[0] == "Wärmepumpen"
    assert german(translated, "buffer tank") == german(translated, "heat pump") == []
    assert translated.rescore().suggested == 0


def test_new_pairs_refresh_only_their_own_terms(translated, memory):
    translated.accept("cable gland", "heat sink")
    translated.rescore()
    before = translated.sql(VERSIONS)
    pair = ("The cable glands touch the heatsink.", "Die Verschraubungen berühren den Kühlkörper.")
    path = memory("new.tmx", [pair])
    translated.ingest(path)
    translated.rescore()
    known = {(row["term"], row["language"]) for row in before}
    touched = {
        (row["term"], row["language"]) for row in translated.sql(VERSIONS) if row not in before
    }
    assert {("cable gland", "de"), ("heat sink", "de")} <= touched
    assert all(
        language == "de" and term.lower().split()[0] in pair[0]
        for term, language in touched & known
    )
    assert german(translated, "cable gland")[0] == "Verschraubung"
    translated.remove(path, purge=True)
    assert german(translated, "cable gland") == []


def test_a_translation_leaves_the_view_as_soon_as_it_is_forbidden(translated):
    translated.set_translation("buffer tank", "de", "pufferspeicher", "forbidden")
    assert "Pufferspeicher" not in german(translated, "buffer tank")
    translated.rescore()
    translated.set_translation("buffer tank", "de", "pufferspeicher", None)
    translated.rescore()
    assert german(translated, "buffer tank")[0] == "Pufferspeicher"


def test_the_order_of_arrival_does_not_matter(translated, clone, memory):
    document = next(row["id"] for row in translated.documents() if row["path"].endswith(".tmx"))
    pairs = [pair[1:] for pair in pairs_of(translated.store(), document) if pair.language == "de"]
    paths = [memory("a.tmx", pairs[:30]), memory("b.tmx", pairs[20:])]
    views = []
    for order in (paths, paths[::-1]):
        with clone() as corpus:
            for path in order:
                corpus.ingest(path)
                corpus.rescore()
            views.append(corpus.sql(EVERYTHING))
    assert views[0] == views[1] != []


def test_suggestions_leave_with_the_last_pairs(translated):
    assert translated.status()["pairs"] == {"de": 63, "fr": 63}
    translated.remove(EXAMPLES / "memory.tmx")
    translated.rescore()
    assert translated.sql(EVERYTHING) == translated.sql(VERSIONS) == []
