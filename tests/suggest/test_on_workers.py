import pickle

import pytest

from compdb.runtime.workers import Workers
from compdb.suggest import refreshing, suggesting
from compdb.suggest.model.excerpts import excerpt_for, suggest_from_excerpt
from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.translator import Translator
from compdb.text.aligning.pairs import Pair

EVERYTHING = "SELECT * FROM suggestions ORDER BY term, language, rank"
TARGETS = {
    "de": ["Das große Ventil 3 ist offen.", "Die IT prüft das große Ventil.", "Ein 3-D Bild."],
    "zh": ["大 阀门 3 已打开。", "IT 检查 大阀门。", "一张 3-D 图片。"],
}
SOURCES = ["The large valve 3 is open.", "IT checks the large valve.", "A 3-D image."]


class Counting(Workers):
    tasks = 0

    def submit(self, *arguments, **options):
        self.tasks += 1
        return super().submit(*arguments, **options)


@pytest.fixture
def small_tasks(monkeypatch):
    monkeypatch.setattr(suggesting, "TERMS_FOR_WORKERS", 10)
    monkeypatch.setattr(suggesting, "TERMS_IN_A_TASK", 7)
    monkeypatch.setattr(refreshing, "_TERMS_AT_ONCE", 30)


def summary(suggestions):
    return [(each.translation, each.confidence, each.segments) for each in suggestions]


@pytest.mark.parametrize("language", TARGETS)
def test_an_excerpt_answers_for_its_phrases_as_the_memory_does(language):
    pairs = [Pair(language, *sides) for sides in zip(SOURCES, TARGETS[language], strict=True)]
    memory, phrases = ListMemory(pairs, "en", language), ["large valves", "IT", "valve 3", "pump"]
    excerpt = pickle.loads(pickle.dumps(excerpt_for(Translator(memory), phrases)))
    found = list(map(summary, suggest_from_excerpt((excerpt, {}))))
    assert found == [summary(Translator(memory).suggest(phrase)) for phrase in phrases]
    assert found[0] and not found[-1]


def test_any_executor_gives_the_same_rows(translated, run, request):
    from distributed import LocalCluster

    translated.accept("Heat Pump", "heat pump")  # rivals, so their filters must travel
    translated.set_translation("buffer tank", "de", "Pufferspeicher", "forbidden")
    translated.rescore(full=True, jobs=1)
    terms = ["Heat Pump", "heat pump", *(row["term"] for row in translated.top(40))]
    expected, stored = translated.suggest(terms, jobs=1), translated.sql(EVERYTHING)
    assert len(expected) > 20
    request.getfixturevalue("small_tasks")
    assert run("suggest", *terms, "--jobs", "2", "--json").json == expected
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        address = cluster.scheduler_address
        assert translated.suggest(terms, scheduler=address) == expected
        translated.rescore(full=True, scheduler=address)
    assert translated.sql(EVERYTHING) == stored


def test_only_many_terms_go_to_the_workers(translated, request):
    workers = Counting()
    terms = refreshing.refresh_suggestions(translated.store(), full=True, workers=workers)
    assert workers.tasks == 0
    request.getfixturevalue("small_tasks")
    assert refreshing.refresh_suggestions(translated.store(), full=True, workers=workers) == terms
    assert workers.tasks > 2


def test_workers_start_early_only_if_all_terms_of_a_large_memory_are_due(translated, monkeypatch):
    def tasks(full):
        refreshing.prepare_workers(translated.store(), workers := Counting(), full=full)
        return workers.tasks

    assert tasks(full=True) == 0
    monkeypatch.setattr(refreshing, "_MANY_PAIRS", 10)
    assert tasks(full=False) == 0 < tasks(full=True)
