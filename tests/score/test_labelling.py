"""The catalogue of training text, the sample drawn from it, and the files of labels."""

from dataclasses import replace

import numpy as np
import pytest

from compdb.score.model.ranking import Ranker, ranker
from compdb.score.model.ranking.numbers import Numbers
from compdb.score.model.ranking.word_table import COLUMNS
from scripts.fit_ranking import fit
from scripts.fit_words import WordSums
from scripts.manuals import labelling
from scripts.manuals.catalogue import Field, fields
from scripts.manuals.drawing import draw, sample, weights_for
from scripts.manuals.samples import Sample, strictness
from scripts.manuals.scoring import Label, by_entry, read_labels, write_labels
from scripts.trials import Trial

BOILERS = Field("en", "boilers", "boilers", "boilers", repository="owner/boilers", commit="abc")
TEXT = """Heat exchangers last for many years. Scale in the heat exchanger wastes fuel.

Close the drain valve first. The PWM signal drives the fan. Clean the heat exchanger.
"""


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.labelled.cache_folder", lambda: tmp_path / "cache")
    (tmp_path / "en" / "boilers").mkdir(parents=True)
    (tmp_path / "en" / "boilers" / "text.md").write_text(TEXT)
    return tmp_path


def test_every_field_names_its_source():
    for field in fields():
        credited = field.repository, field.commit, field.sources, field.credit, field.licence
        assert field.package or all(credited), field


def test_fields_from_one_book_share_a_fold():
    books = {}
    for field in fields():
        if field.repository and field.language == "en":
            assert books.setdefault(field.repository, field.book) == field.book, field


def test_missing_text_is_named_with_its_source(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"en/boilers/text\.md.*owner/boilers at abc"):
        labelling.read_field(BOILERS, tmp_path)


def test_a_field_ends_with_the_sentence_that_reaches_the_limit(data, monkeypatch):
    assert len(labelling.read_field(BOILERS, data).sentences) == 5
    monkeypatch.setattr(labelling, "FIELD_WORDS", 8)
    assert len(labelling.read_field(BOILERS, data).sentences) == 2


def test_weights_estimate_the_number_of_terms_without_bias():
    random = np.random.default_rng(0)
    priority = random.random(5000) ** 3
    is_term = random.random(5000) < priority
    weights = weights_for(priority, 1000)
    samples = [sample(weights, np.argsort(priority), random) for _ in range(200)]
    assert np.mean([len(rows) for rows in samples]) == pytest.approx(1000, rel=0.01)
    estimates = [weights[rows] @ is_term[rows] for rows in samples]
    assert np.mean(estimates) == pytest.approx(is_term.sum(), rel=0.01)


def test_drawn_spellings_find_their_candidates_again_from_a_file(data):
    trial = Trial.of(labelling.read_field(BOILERS, data))
    drawn = draw(trial, trial.scores(ranker("en"))[0], size=1000)
    assert {"heat exchanger", "PWM signal"} <= drawn.keys()
    labels = [Label(text, len(text) % 10, weight) for text, weight in drawn.items()]
    write_labels(data / "labels.tsv", labels)
    found = by_entry(trial, [*read_labels(data / "labels.tsv"), Label("oil pump", 9, 1)])
    assert sorted(found.values()) == sorted(labels)
    assert found[trial.entry["heat exchanger"]].spelling == "heat exchanger"


def test_a_strict_batch_is_lifted_and_a_lax_one_lowered():
    scores = {1: [0, 2, 4, 5, 6, 8], 2: [0, 1, 2, 3, 5, 8]}
    shifts = strictness([Label("", each, 1, batch) for batch in scores for each in scores[batch]])
    assert shifts[1] < 0 < shifts[2]
    assert strictness([Label("", each, 1) for each in scores[2]]) == {1: pytest.approx(0)}


def test_a_word_table_can_leave_a_book_out(data):
    trial = Trial.of(labelling.read_field(BOILERS, data))
    labels = {"boilers": Label("drain valve", 9, 1), "stoves": Label("heat exchanger", 0, 1)}
    samples = [Sample.of(replace(BOILERS, book=book), trial, [labels[book]]) for book in labels]
    sums = WordSums(samples, [np.array([0.5])] * 2)
    valve, exchanger = sums.table().look_up(["valve", "exchanger"])[COLUMNS.index("as head")]
    assert exchanger < 0 < valve
    assert not sums.table(without="boilers").look_up(["valve", "drain"])[2:].any()


def test_a_fresh_fit_learns_its_labels(data, monkeypatch):
    trial = Trial.of(labelling.read_field(BOILERS, data))
    terms = {"heat exchanger", "drain valve"}
    labels = [Label(lemmas, 9 * (lemmas in terms), 1) for lemmas in trial.entry]
    write_labels(data / "labels.tsv", labels)
    monkeypatch.setattr("scripts.manuals.samples.labels_file", lambda field: data / "labels.tsv")
    monkeypatch.setattr("scripts.training._BATCH", 4)
    monkeypatch.setattr("scripts.trials._commonest_words", lambda language: {"year": True})
    samples = [Sample.of(replace(BOILERS, book=book), replace(trial), labels) for book in "ab"]
    fit(samples, manuals=[]).save(data / "numbers.npz")
    _, proposed = trial.scores(Ranker("en", Numbers.load(data / "numbers.npz")))
    assert set(np.array(trial.ngrams.lemmas)[proposed]) == terms
