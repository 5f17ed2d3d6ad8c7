"""Lets a statement speak of every counter of `compdb.counting.counters` without listing them."""

import re

from compdb.counting.counters import COUNTERS

_REPEATED = re.compile(r"\{\{each counter: (.*?)\}\}", re.S)


def for_each_counter(statement: str) -> str:
    """Expand `{{each counter: sum(COUNTER)}}` into a list with commas.

    `BLANK` stands for the value that is stored as null, if the counter has one.
    """

    def expand(match: re.Match[str]) -> str:
        return ", ".join(
            match[1]
            .replace("COUNTER", each.name)
            .replace("BLANK", "0" if each.is_sparse else "NULL")
            for each in COUNTERS
        )

    return _REPEATED.sub(expand, statement)
