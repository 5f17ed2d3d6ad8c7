import subprocess
import sys

import numpy as np
import pytest

from compdb.score.model.ranking import (
    TOTALS,
    Ranker,
    corpus_step,
    decision_step,
    features,
    ranker,
    vote_step,
    word_step,
)
from compdb.score.model.ranking.lexicon import KINDS, lexicon
from compdb.score.model.ranking.numbers import Numbers
from compdb.score.model.ranking.word_table import COLUMNS
from compdb.score.model.variants import Variants
from compdb.text.analysis.pipelines import pipeline_for
from compdb.text.analysis.sentences import sentences_of
from compdb.text.analysis.tagger import tagger
from compdb.text.reading.blocks import Block, TaggedToken
from scripts import probe
from scripts.labelled import Domain
from scripts.training import Examples, Recipe, train
from scripts.trials import Trial, imported

TEXTS = {
    "en": """The pressure relief valve protects the boiler.
        Open the pressure relief valve once a year.
        A blocked pressure relief valve is dangerous.
        Water drips from the pressure relief valve when the boiler is hot.
        The heat exchanger warms the water.
        Scale in the heat exchanger wastes fuel.
        Replace a cracked heat exchanger.
        Heat exchangers last for many years.
        The drain valve sits under the expansion tank.
        Close the drain valve before you fill the expansion tank.
        The mixing valve is optional, and so is the gas burner.
        There are different ways to do this.
        Other people use different ways.
        The radius r is given below, and the radius r never changes.
        Write the year as YYYY.
        A DC motor turns the fan. Never oil the DC motor.""",
    "fr": """La pale de rotor est fixée au moyeu.
        Inspectez chaque pale de rotor après un orage.
        Une pale de rotor fissurée doit être remplacée.
        Le givre alourdit les pales de rotor.
        Il existe une autre façon de procéder.
        Cette autre façon est plus lente.""",
    "nl": """Het rotorblad zit aan de naaf.
        Controleer elk rotorblad na een storm.
        Een gescheurd rotorblad moet worden vervangen.
        De rotornaaf draagt de bladen.
        De oliefilter zit onder de pomp.
        Er is een andere manier om dit te doen.
        Die manier is langzamer.""",
}


def trial_of(language, copies=1):
    lines = [line.strip() for line in TEXTS[language].splitlines()]
    sentences = tagger(pipeline_for(language)).analyse(lines)
    return Trial.of(Domain("manual", language, sentences * copies, frozenset()))


def scores(trial, language=None):
    model = ranker(language or trial.language)
    probability, proposed = model.score(trial.ngrams, trial.variants, trial.background)
    names = trial.ngrams.lemmas
    return dict(zip(names, probability, strict=True)), set(np.array(names)[proposed])


@pytest.fixture(scope="module")
def boiler():
    return trial_of("en")


@pytest.mark.parametrize(
    ("language", "term", "vague"),
    [
        ("en", "heat exchanger", "different way"),
        ("en", "pressure relief valve", "other people"),
        ("fr", "pale de rotor", "autre façon"),
        ("nl", "rotorblad", "manier"),
    ],
)
def test_a_few_lines_give_their_terms_and_not_their_vague_phrases(language, term, vague):
    probability, proposed = scores(trial_of(language))
    assert term in proposed
    assert vague not in proposed
    assert probability[term] > 3 * probability[vague]


@pytest.mark.parametrize("language", ["es", "zz"])
def test_other_languages_get_a_neutral_model_with_or_without_frequencies(boiler, language):
    probability, _ = scores(boiler, language)
    assert probability["heat exchanger"] > probability["different way"]


@pytest.mark.parametrize("fragment", ["relief valve", "pressure relief"])
def test_a_fragment_stays_low_whatever_is_accepted(boiler, fragment):
    decided = boiler.after(imported(["pressure relief valve", "drain valve", "relief"], "en"))
    probability, proposed = scores(decided)
    assert fragment not in proposed
    assert probability[fragment] < 0.1


def test_variables_are_held_down_and_acronyms_are_not(boiler):
    reasons = ranker("en").explain(boiler.ngrams, boiler.variants, boiler.background)
    held = {
        lemmas
        for lemmas, row in zip(boiler.ngrams.lemmas, reasons, strict=True)
        if any("symbol" in reason.label for reason in row)
    }
    assert {"radius r", "yyyy"} <= held - scores(boiler)[1]
    assert "dc motor" in set(boiler.ngrams.lemmas) - held


def phrase_tagged(*lines):
    """The features of "host key", from lines of WORD/TAG."""
    pairs = ([token.split("/") for token in line.split()] for line in lines)
    blocks = [Block("", tokens=tuple(TaggedToken(w, w, t, True) for w, t in p)) for p in pairs]
    trial = Trial.of(Domain("manual", "en", [s for s, _ in sentences_of(blocks)], frozenset()))
    description = features.describe(trial.candidates(), Numbers.load().tables["en"])
    return dict(zip(description.names, description.inputs[:, trial.entry["host key"]], strict=True))


def test_a_head_that_is_often_a_noun_is_one_inside_longer_phrases_too():
    nested = [f"the/DET host/NOUN key/ADJ {noun}/NOUN" for noun in ("file", "type", "size")]
    free = [f"{verb}/VERB the/DET host/NOUN key/NOUN" for verb in ("copy", "check", "delete")]
    often, seldom = phrase_tagged(*nested, *free), phrase_tagged(*nested, free[0])
    assert (often["head NOUN"], often["shaped"]) == (1, 1)
    assert (seldom["head NOUN"], seldom["head ADJ"]) == (0.25, 0.75)
    assert phrase_tagged(*[*nested, free[0]] * 3) == seldom
    assert not often["listed vague_modifier head"]


def test_the_word_table_knows_general_words_from_those_of_one_field():
    found = Numbers.load().tables["en"].look_up(["example", "gasket", "zzqx"])
    example, gasket, unknown = (dict(zip(COLUMNS, each, strict=True)) for each in found.T)
    assert example["spread"] > 2 * gasket["spread"] > 0
    assert example["as head"] < 0 < gasket["alone"]
    assert not any(unknown.values())


def test_repeated_text_is_no_new_evidence(boiler):
    assert scores(trial_of("en", copies=3)) == scores(boiler)


def test_a_row_scores_the_same_alone_as_in_any_batch(boiler):
    trial = boiler.after({"drain valve": True, "different way": False})
    together, _ = scores(trial)
    for row, lemmas in enumerate(trial.ngrams.lemmas):
        one = np.array([row])
        alone = Variants(*(column[one] for column in vars(trial.variants).values()))
        probability, _ = ranker("en").score(trial.ngrams.take(one), alone, trial.background)
        assert probability[0] == together[lemmas]


def test_no_rows_give_no_scores(boiler):
    none = np.array([], np.int64)
    arguments = boiler.ngrams.take(none), Variants(none, none, none, none), boiler.background
    assert [len(part) for part in ranker("en").score(*arguments)] == [0, 0]
    assert ranker("en").explain(*arguments) == []


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_reasons_add_up_to_the_log_odds(boiler, language):
    trial = boiler.after({"drain valve": True, "different way": False})
    probability = np.array(list(scores(trial, language)[0].values()))
    reasons = ranker(language).explain(trial.ngrams, trial.variants, trial.background)
    totals = [sum(reason.effect for reason in row) for row in reasons]
    assert totals == pytest.approx(np.log(probability / (1 - probability)))
    labels = " ".join(reason.label for reason in reasons[trial.entry["relief valve"]])
    assert all(word in labels for word in ("baseline", "fragment", "accepted"))
    assert "rejected" not in labels


@pytest.mark.parametrize(
    ("language", "decided", "related", "unrelated"),
    [
        ("en", "drain valve", "mixing valve", "gas burner"),
        ("nl", "rotorblad", "rotornaaf", "oliefilter"),
    ],
)
def test_a_decision_moves_only_the_candidates_that_share_a_part(
    language, decided, related, unrelated
):
    trial = trial_of(language)
    rejected, before, accepted = (
        scores(trial.after(state))[0] for state in ({decided: False}, {}, {decided: True})
    )
    assert rejected[related] < before[related] < accepted[related]
    assert rejected[unrelated] == before[unrelated] == accepted[unrelated]
    assert all(rejected[name] <= before[name] <= accepted[name] for name in before)


def test_a_dictionary_of_plain_words_changes_no_phrase(boiler):
    words = [lemmas for lemmas in boiler.counted if " " not in lemmas]
    before, after = (scores(t)[0] for t in (boiler, boiler.after(dict.fromkeys(words, True))))
    assert all(after[name] == before[name] for name in before if " " in name)


@pytest.mark.parametrize("language", ["en", "nl"])
def test_votes_are_additive_and_skip_function_words(language):
    link = {"en": "of", "nl": "van"}[language]
    terms, accepted = [f"angle {link} attack", "attack", "rotor angle"], np.array([1, 0, 1], bool)
    model = ranker(language)
    votes, totals = model.votes(terms, accepted)
    parts = [model.votes([term], accepted[[place]]) for place, term in enumerate(terms)]
    assert set(votes) == {key for w in ("angle", "attack", "rotor") for key in model.vote_keys(w)}
    assert totals.sum() == 3
    assert (totals == sum(part for _, part in parts)).all()
    assert all((votes[key] == sum(part.get(key, 0) for part, _ in parts)).all() for key in votes)


def test_steps_are_coarse_and_stable():
    counts = np.arange(100_000)
    for step, most in ((word_step, 26), (vote_step, 7)):
        assert (step(step(counts)) == step(counts)).all()
        assert (step(counts) <= counts).all()
        assert len(set(step(counts))) <= most
    assert [corpus_step(words) for words in (0, 1023, 1024, 50_000)] == [256, 512, 1024, 32768]
    assert decision_step(np.zeros(TOTALS, int), 50_000) == (0, 0, 0)
    steady = {decision_step(np.array([2, 5, 1, 1, 3, 6]) * n, 50_000) for n in range(2000)}
    assert len(steady) <= 5


def test_the_lexicon_reaches_beyond_its_examples_and_into_compounds():
    known = lexicon("en").look_up(["portugal", "gasket", "zzqxgasket", "zzqxzzqx", "é" * 100])
    place = known.likeness[KINDS.index("place")]
    assert not known.example.any()
    assert place[0] > 0.5 > place[1]
    assert (known.likeness[:, 2] == known.likeness[:, 1]).all()
    assert (known.zipf > 0).tolist() == [True, True, False, False, False]
    assert known.headless.tolist() == [False, False, False, True, True]


def test_the_version_follows_the_numbers(tmp_path):
    numbers = Numbers.load()
    numbers.save(tmp_path / "copy.npz")
    assert Ranker("en", Numbers.load(tmp_path / "copy.npz")).version == ranker("en").version
    numbers.networks["labelled"].bias[0] += 1
    assert Ranker("en", numbers).version != ranker("en").version


def test_the_shipped_numbers_were_fitted_to_the_features_that_the_code_has():
    assert probe.changed_features(Numbers.load().features) == [], "Refit as docs/methods.md says."


def test_a_changed_feature_is_noticed(monkeypatch):
    monkeypatch.setattr(features, "_CONTINUES", ~features._CONTINUES)
    assert probe.changed_features(Numbers.load().features)[0] == "free"


def test_features_in_another_order_are_noticed():
    assert probe.changed_features(dict(reversed(Numbers.load().features.items())))


def test_phrases_are_looked_up_as_expressions_and_as_closed_words():
    words = ["circuit", "breaker", "roll", "back", "zzqx"]
    general = lexicon("en")
    known, pairs = general.look_up(words), np.array([[0, 2, 0, 0], [1, 3, 4, -1]])
    assert general.joined(known, pairs, " ")["is_compound"].tolist() == [True, False, False, False]
    closed = general.joined(known, pairs, "")["zipf"]
    assert closed[1] == general.look_up(["rollback"]).zipf[0] > 0 == closed[2]


def test_a_warm_start_imports_nothing_heavy():
    lexicon("en")
    script = (
        "import sys; from compdb.score.model.ranking import ranker;"
        "ranker('en').votes(['heat sink'], [True]);"
        "assert not {'spacy', 'wordfreq', 'sklearn'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_training_learns_a_rule_and_obeys_signs():
    inputs = np.random.default_rng(0).standard_normal((20_000, 2), np.float32)
    labels = inputs[:, 0] > inputs[:, 1]
    examples = [Examples(inputs, labels, np.zeros(len(labels)), np.ones(len(labels)))]
    recipe = Recipe(members=2, units=4, epochs=4, noise=0.1, decay=0, rate=0.02)
    assert ((train(examples, recipe)(inputs.T) > 0) == labels).mean() > 0.97
    rising = train(examples, recipe, signs=np.ones(2))
    assert (rising(inputs.T + np.array([[0], [1]])) >= rising(inputs.T)).all()
