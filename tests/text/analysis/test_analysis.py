import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.errors import UsageError
from compdb.text.analysis.lemmas import _library_lookup, lemmatiser, word_list
from compdb.text.analysis.pipelines import pipeline_for
from compdb.text.analysis.sentences import MAX_CHARACTERS, split_block
from compdb.text.analysis.tagger import tagger
from compdb.text.analysis.tags import TAGS
from compdb.text.analysis.tokens import MARK, fold, is_word, token_spans
from compdb.text.counting.acronyms import definitions
from compdb.text.counting.identity import ngram_id, variant_key
from compdb.text.languages.citation import lexicon


def tokens(text, language="en"):
    return [text[start:end] for start, end in token_spans(text, language)]


def test_joined_words_are_one_token():
    words = ["heat-sink", "max_size", "I/O", "user's", "C++", "1,000", "v2.6", "R&D"]
    assert tokens(" ".join(words)) == words


@pytest.mark.parametrize(
    "token",
    [
        "km/h", "TCP/IP", "CAD/CAM", "GNU/Linux", "and/or", "on/off", "read/write", "95/46/EC",
        "src/backend/utils", "https://example.org/user/guide", "Node.js", "ASP.Net", "Ph.D",
        "java.lang.String", "Console.WriteLine", "air–water",
    ],
)  # fmt: skip
def test_units_acronyms_and_names_keep_their_slashes_and_stops(token):
    assert tokens(f"a {token} b") == ["a", token, "b"]


@pytest.mark.parametrize(
    "pieces",
    [
        "gauge / flow", "Inlet / Outlet", "PROPOSAL / INITIATIVE", "oil / gas / water",
        "heat-sink / fan", "cap . Then", "LED . It's", "Ventil . Öffnen", "screen . A",
    ],
)  # fmt: skip
def test_words_that_ran_together_are_cut(pieces):
    assert tokens(pieces.replace(" ", "")) == pieces.split()


def test_a_path_is_not_a_list_of_words():
    assert tokens("in /etc/default/locale") == ["in", "/", "etc/default/locale"]


def test_punctuation_stands_alone():
    assert tokens('a valve--not "a pump", ===') == [
        "a", "valve", "--", "not", '"', "a", "pump", '"', ",", "===",
    ]  # fmt: skip


def test_french_elisions_are_words_of_their_own():
    assert tokens("L’angle d'attaque aujourd'hui", "fr") == [
        "L’", "angle", "d'", "attaque", "aujourd'hui",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("language", "plural", "singular"),
    [
        ("en", "Gas Lenses", "gas lens"),
        ("en", "operating systems", "operating system"),
        ("en", "building codes", "building code"),
        ("en", "data files", "data file"),
        ("en", "hot-fixes", "hot-fix"),
        ("en", "rotor masses", "rotor mass"),
        ("en", "subdirectories", "subdirectory"),
        ("en", "heatsinks", "heatsink"),
        ("en", "CPUs", "cpu"),
        ("en", "APIs IDs LEDs MP3s I/Os OSes CD-ROMs", "api id led mp3 i/o os cd-rom"),
        ("en", "air–water pumps", "air-water pump"),
        ("en", "search indices", "search index"),
        ("en", "its DNS status is news", "its dns status is news"),
        ("fr", "pales de rotor", "pale de rotor"),
        ("fr", "signaux électriques", "signal électrique"),
        ("fr", "vitesses nominales", "vitesse nominal"),
        ("fr", "temps des pays", "temps des pays"),
        ("nl", "grote rotorbladen", "groot rotorblad"),
        ("fr", "fils de l'", "fil de l'"),
        ("nl", "keten ketens wagens", "keten keten wagen"),
        ("nl", "windturbines", "windturbine"),
    ],
)
def test_lemmas_fold_number_and_nothing_else(language, plural, singular):
    assert lemmatiser(language).lemmas(plural) == singular


def test_sentences_end_at_stops_but_not_at_abbreviations():
    block = 'See Fig. 3, e.g. Part A1. It is "hot." Is it? Yes, approx. ten.'
    assert list(split_block(block)) == [
        "See Fig. 3, e.g. Part A1.", 'It is "hot."', "Is it?", "Yes, approx. ten.",
    ]  # fmt: skip


@pytest.mark.parametrize("unit", ["brake pad, ", "brake pad ", "x"])
def test_an_endless_sentence_is_cut_without_losing_text(unit):
    block = (unit * 30_000).strip()
    parts = list(split_block(block))
    assert max(map(len, parts)) <= MAX_CHARACTERS
    assert "".join(parts).replace(" ", "") == block.replace(" ", "")


def test_tags_belong_to_whole_words():
    (sentence,) = tagger("en_core_web_sm").analyse(["The user's water-cooled heat-sink isn't hot."])
    assert [TAGS[tag] for tag in sentence.tags] == [
        "DET", "NOUN", "ADJ", "NOUN", "AUX", "ADJ", "PUNCT",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The coefficient of performance (COP) falls.", [("cop", "coefficient of performance")]),
        ("Use DMA (direct memory access) here.", [("dma", "direct memory access")]),
        ("Most horizontal-axis turbines (HATs) yaw.", [("hat", "horizontal-axis turbine")]),
        ("Close the valve (OK).", []),
        ("(OK) TV (", []),
    ],
)
def test_acronym_definitions(text, expected):
    (sentence,) = tagger("en_core_web_sm").analyse([text])
    lemmas = sentence.lemmas.split()
    found = [
        (lemmas[short], " ".join(lemmas[n] for n in long)) for short, long in definitions(sentence)
    ]
    assert found == expected


def test_languages_go_by_code_or_name():
    assert pipeline_for("FR-ca") == pipeline_for("French") == "fr_core_news_md"
    with pytest.raises(UsageError, match="Choose from de, en, fr"):
        pipeline_for("klingon")


WORDS = ["cap", "Then", "GNU", "rpm", "read/write", "/", ".", " ", "l'"]
PIECES = [*"aZ9ldL_-–’'./:,+#&|%\\ ÉßİΣж…“中", *WORDS]


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(PIECES), max_size=9).map("".join)
    | st.lists(st.sampled_from(WORDS), max_size=6).map("".join),
    st.sampled_from(["en", "fr"]),
)
def test_sql_cuts_folds_and_hashes_as_python_does(corpus, text, language):
    (row,) = corpus.sql(
        "SELECT compdb_internal.tokens(%(t)s, %(l)s), compdb_internal.ngram_id(%(t)s),"
        " compdb_internal.variant_key(%(t)s)",
        {"t": text, "l": language},
    )
    folded = (fold(token) if is_word(token) else MARK for token in tokens(text, language))
    assert row["tokens"] == " ".join(folded).strip("| ").split()
    assert (row["ngram_id"], row["variant_key"]) == (ngram_id(text), variant_key(text))


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_words_are_looked_up_as_simplemma_does(language):
    listed, theirs = list(lexicon(language)), _library_lookup(language)
    with_apostrophe = [word for word in listed if "'" in word or "’" in word]
    for word in [*listed[::500], *with_apostrophe[::20], "", "xqz's"]:
        for form in (word, fold(word), word.capitalize(), word.upper(), word.replace("'", "ʼ")):
            lemma = theirs(form)
            expected = fold(lemma) if lemma and " " not in lemma else None
            assert word_list(language)(form) == expected


def test_a_language_without_a_word_list_has_no_listed_word():
    assert word_list("xh")("umntu") is None
