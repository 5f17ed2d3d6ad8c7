import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from compdb.errors import UsageError
from compdb.runtime.compiled import compiled
from compdb.runtime.compiled.word_table import WordTable, packed_table
from compdb.text.analysis import tagger as tagging
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.network import ConvolutionalNetwork
from compdb.text.analysis.pipelines import pipeline_folder, pipeline_for
from compdb.text.analysis.tagger import Tagger, tagger
from compdb.text.analysis.tags import TAGS
from compdb.text.analysis.tokens import token_spans
from compdb.text.analysis.whole_pipeline import WholePipeline
from compdb.text.languages import all_profiles
from tests.texts import MANUAL

ENGLISH = "en_core_web_sm"
PROSE = {
    "en": MANUAL.read_text(encoding="utf-8"),
    "fr": """Avant d'ouvrir la pompe à chaleur, coupez l'alimentation électrique.
        Les soupapes de sécurité sont réglées à 3,5 bars et ne doivent jamais être démontées.
        Si le voyant rouge clignote (code E12), nettoyez le filtre, puis redémarrez l'appareil.""",
    "nl": """Schakel de warmtepomp uit voordat u het voorpaneel verwijdert.
        De veiligheidskleppen zijn afgesteld op 3,5 bar en mogen nooit worden gedemonteerd.
        Knippert het rode lampje (code E12), reinig dan de filters en start het toestel weer.""",
    "de": """Schalten Sie die Wärmepumpe aus, bevor Sie die vordere Abdeckung entfernen.
        Die Sicherheitsventile sind auf 3,5 bar eingestellt und dürfen nie zerlegt werden.
        Blinkt die rote Leuchte (Code E12), reinigen Sie den Filter und starten Sie neu.""",
}
ODD = ["X ID İstanbul x² 2,000000 … colour 中文 " + "a" * 150, "===", "It isn't cannot"]


def lines(language):
    return [line.strip() for line in PROSE[language].splitlines() if line.strip()] + ODD


@pytest.mark.parametrize(
    "language", [each.code for each in all_profiles() if each.pipeline and not each.segmentation]
)
def test_the_compiled_network_tags_as_spacy_does(language):
    pipeline = pipeline_for(language)
    quick, stock = Tagger(pipeline), Tagger(pipeline)
    assert isinstance(quick.network, ConvolutionalNetwork)
    nlp = spacy.load(pipeline_folder(pipeline), exclude=["parser", "ner", "lemmatizer"])
    stock.network = WholePipeline(nlp)
    assert quick.analyse(lines(language)) == stock.analyse(lines(language))


BITS = [*"aZ9-’'./:,+ \t\nÉß…", " ", "  ", "cap", "Then", "read/write", "l'", "valves", "n't"]


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(BITS), max_size=9).map("".join), max_size=3))
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_text_put_together_from_chunks_has_the_tokens_of_the_whole(language, texts):
    analysed = tagger(pipeline_for(language)).analyse(texts)
    for text, sentence in zip(texts, analysed, strict=True):
        spans = token_spans(text, language)
        lemmas = [lemmatiser(language).lemma(text[start:end]) for start, end in spans]
        assert (sentence.text, sentence.offsets()) == (text, spans)
        assert (sentence.lemmas, len(sentence.tags)) == (" ".join(lemmas), len(spans))


def test_tags_depend_neither_on_the_batch_nor_on_what_is_remembered(monkeypatch):
    together = tagger(ENGLISH).analyse(lines("en"))
    monkeypatch.setattr(tagging, "_MOST_CHUNKS", 50)
    monkeypatch.setattr(tagging, "_CHARACTERS_AT_ONCE", 200)
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(tagger(ENGLISH).analyse, [lines("en")] * 3)) == [together] * 3


def test_a_later_process_tags_without_spacy_or_the_database_driver():
    tagger(ENGLISH)
    program = (
        "import sys; from compdb.text.analysis.tagger import tagger;"
        f"tagger({ENGLISH!r}).analyse(['Close the valves.']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "numpy" in loaded
    assert not {"spacy", "thinc", "psycopg", "typer"} & set(loaded)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a pipeline as the user's own package, and gives its name."""
    pipeline_folder(ENGLISH)
    monkeypatch.setenv("COMPDB_CACHE", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(tmp_path)

    def install(nlp):
        name = f"en_own_{tmp_path.name}"
        shutil.rmtree(tmp_path / name, ignore_errors=True)
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").touch()
        (tmp_path / name / "meta.json").write_text(json.dumps({"version": "1"}))
        nlp.to_disk(tmp_path / name / f"{name}-1")
        return name

    return install


def test_a_users_own_pipeline_is_obeyed_also_after_it_changes(install):
    nlp = spacy.load(pipeline_folder(ENGLISH), exclude=["parser", "ner", "senter", "lemmatizer"])
    for pattern, tag, network in [
        ([{"LOWER": "valve"}], "PROPN", ConvolutionalNetwork),
        ([{"LOWER": "valve"}, {"LOWER": "now"}], "NUM", WholePipeline),
    ]:
        nlp.get_pipe("attribute_ruler").add([pattern], {"POS": tag})
        own = Tagger(install(nlp))
        (sentence,) = own.analyse(["Close the valve now."])
        assert (TAGS[sentence.tags[2]], type(own.network)) == (tag, network)


def test_a_pipeline_without_a_tagger_is_refused(install):
    with pytest.raises(UsageError, match="has no tagger"):
        Tagger(install(spacy.blank("en")))


def test_the_word_table_is_simplemmas_dictionary():
    words = DefaultDictionaryFactory().get_dictionary("en")
    table = WordTable(packed_table(words))
    assert dict(table) == dict(words)
    assert len(table) == len(words)
    assert [table.get(word) for word in ("", "valvez", "\n")] == [None] * 3


PARTS = {"first": b"valve", "second": b"pump"}


def never():
    pytest.fail("It was compiled again.")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPDB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_what_was_compiled_serves_the_same_sources_even_from_a_moved_folder(cache, monkeypatch):
    compiled("a", "3.8.1", PARTS.copy)
    monkeypatch.setenv("COMPDB_CACHE", str(cache.rename(cache.with_name("moved"))))
    assert compiled("a", "3.8.1", never) == PARTS
    assert compiled("a", "3.8.2", dict) == {}


def test_no_damage_to_a_compiled_file_is_believed(cache):
    compiled("a", 1, PARTS.copy)
    (path,) = cache.glob("*/*")
    whole = path.read_bytes()
    for place in range(len(whole)):
        for damaged in (whole[:place], whole[:place] + b"\xff" + whole[place + 1 :]):
            path.write_bytes(damaged)
            assert compiled("a", 1, PARTS.copy) == PARTS
    assert compiled("a", 1, never) == PARTS


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file where the folder should be")
    assert compiled("a", 1, PARTS.copy) == PARTS


def test_two_may_compile_at_once(cache):
    def overtaken():
        return compiled("a", 1, PARTS.copy)

    assert compiled("a", 1, overtaken) == compiled("a", 1, never) == PARTS
    assert len(list(cache.glob("*/*"))) == 1
