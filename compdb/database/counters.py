"""Expands a statement for each counter of `text.counting.counters`, so that none lists them."""

import re

from compdb.text.counting.counters import COUNTERS

_REPEATED = re.compile(r"\{\{each counter: (.*?)\}\}", re.S)
_COUNT_COLUMNS = (  # in the order in which a merge copies them
    "id, first_seen, frequency, documents, wave, words, "
    "{{each counter: COUNTER}}, lemmas, contexts, forms"
)


def for_each_counter(statement: str) -> str:
    """Expand `{{each counter: sum(COUNTER)}}` into a list with commas.

    `{{count columns}}` stands for all the columns of the table `counts`.
    """

    def expand(match: re.Match[str]) -> str:
        return ", ".join(match[1].replace("COUNTER", each.name) for each in COUNTERS)

    return _REPEATED.sub(expand, statement.replace("{{count columns}}", _COUNT_COLUMNS))
