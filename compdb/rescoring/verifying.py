"""`compdb verify`: recounts the stored tokens, and compares counts and scores with what is stored.

The recount shares no code with the merge: each occurrence is listed, and SQL adds them up.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from compdb.analysis.sentences import Sentence
from compdb.counting.counters import COUNTERS
from compdb.counting.occurrences import find_occurrences
from compdb.rescoring.comparing import compare_scores, score_faults
from compdb.store.connection import Store
from compdb.suggesting.storing import pair_faults


@dataclass
class Verification:
    differences: list[str] = field(default_factory=list)
    # How the scores compare with a full rescore; None while a change awaits a rescore.
    scores: dict[str, Any] | None = None

    @property
    def ok(self) -> bool:
        return not self.differences


def verify(store: Store) -> Verification:
    result = Verification()
    with store.writing(), store.transaction(snapshot=True):
        _recount(store)
        result.differences += [
            f"{wrong.name}: {wrong.rows} rows differ from the recount, such as ({wrong.example}). "
            "Run `compdb rebuild`."
            for wrong in store.rows("count_differences")
        ]
        result.differences += pair_faults(store)
        if result.ok and not store.row("last_run").stale:
            result.scores = compare_scores(store)
            result.differences += score_faults(result.scores)
    return result


def _recount(store: Store) -> None:
    store.run("prepare_recount")
    after = 0
    while lines := store.rows("lines_after", after=after):
        after = lines[-1].line
        sentences = [Sentence(row.text, row.lemmas, row.tags, row.spans) for row in lines]
        found = find_occurrences(sentences, store.language, [row.marks for row in lines])
        line, times, is_first = np.array([row[:3] for row in lines], np.int64)[found.sentence].T
        once = np.where(found.by_markup, times, is_first)
        forms = [*found.forms, ""]  # -1 stands for the lemmas' own spelling
        store.columns(
            "add_recounted",
            line=line,
            words=found.words[found.ngram],
            lemmas="\n".join([found.lemmas[place] for place in found.ngram.tolist()]),
            form="\n".join([forms[place] for place in found.form.tolist()]),
            context=found.context,
            times=times,
            **{
                each.name: each.weights(found) * (times if each.every_line else once)
                for each in COUNTERS
            },
        )
    store.run("sum_recount")
