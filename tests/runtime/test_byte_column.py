"""Columns of bytes behave as the lists that they stand for."""

import json
import pickle
from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from compdb.runtime.byte_column import ByteColumn
from compdb.text.counting.forms import summed_forms, unpacked_forms

TEXTS = st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n"), max_size=6))
FORMS = st.dictionaries(
    st.sampled_from(["Pump", 'P"\\', "É\n", "},{"]), st.sampled_from([-2, -1, 1, 2])
)


@given(TEXTS, TEXTS, st.randoms())
def test_items_survive_reordering_and_travel(first, second, chance):
    columns = [
        ByteColumn.cut("".join(f"{text}\n" for text in first)),
        ByteColumn.of([text.encode() for text in second]),
    ]
    texts = first + second
    rows = chance.choices(range(len(texts)), k=len(texts))
    chosen = ByteColumn.chained(columns)[np.array(rows, np.int64)]
    arrived = pickle.loads(pickle.dumps(chosen))
    assert arrived.texts() == [texts[row] for row in rows]
    assert arrived.equals(chosen)


def test_the_same_bytes_cut_otherwise_are_not_equal():
    assert not ByteColumn.of([b"ab", b"c"]).equals(ByteColumn.of([b"a", b"bc"]))
    assert not ByteColumn.of([b"ab"]).equals(ByteColumn.of([b"ac"]))


@given(st.lists(st.lists(FORMS, max_size=3), max_size=5))
def test_forms_add_up_and_vanish_at_zero(changes):
    items = [json.dumps(forms).encode() if forms else b"" for each in changes for forms in each]
    rows = np.repeat(np.arange(len(changes)), [len(each) for each in changes] or 0)
    expected = []
    for each in changes:
        total = Counter()
        for forms in each:
            total.update(forms)
        expected.append({form: times for form, times in total.items() if times} or None)
    assert unpacked_forms(summed_forms(ByteColumn.of(items), rows, len(changes))) == expected
