"""Finds the candidates that are both a command and a noun, by their own counts."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from compdb.score.model.evidence import Ngrams
from compdb.text.analysis.tags import BASE, TAG
from compdb.text.counting.cues import Flags
from compdb.text.matching.commands import LANGUAGE, is_spelled_as, may_be_a_command

_BEFORE_A_NOUN = [TAG[name] for name in ("ADJ", "ADP", "DET", "NUM")]
_NOUNS = [TAG["NOUN"], TAG["PROPN"]]
_SINGULAR_ADVANTAGE = 4  # a plural with capitals is often the noun in a heading
_LEAST_NOUN_SHARE = 0.05  # fewer are the tagger's slips
# A word that is often a noun and hardly ever a verb is no verb on a button either.
_NOUNS_WITHOUT_A_VERB, _NOUNS_FOR_A_VERB = 20, 50


def commands_of(ngrams: Ngrams, language: str) -> dict[int, str]:
    """The command's spelling, for each row that is one and is also a noun in small letters."""
    rows = [
        row
        for row in np.flatnonzero(ngrams.label_share > 0).tolist()
        if language == LANGUAGE and may_be_a_command(ngrams.lemmas[row].split())
    ]
    some, found = ngrams.take(np.array(rows, np.int64)), {}
    for place in np.flatnonzero(_is_also_a_noun(some)).tolist():
        forms = some.forms[place] or {}
        spellings = [form for form in forms if is_spelled_as(some.lemmas[place], form)]
        with_capital = sum(times for form, times in forms.items() if form[0].isupper())
        if spellings and with_capital < some.evidence[place]:
            uses = {
                form: forms[form]
                * (_SINGULAR_ADVANTAGE if form.lower() == some.lemmas[place] else 1)
                for form in sorted(spellings)
            }
            found[rows[place]] = max(uses, key=uses.__getitem__)
    return found


def as_nouns(ngrams: Ngrams, rows: Iterable[int]) -> Ngrams:
    """Without these rows' uses as labels, which are their commands' and would hold them down."""
    is_kept = ~np.isin(np.arange(len(ngrams)), list(rows))
    cues = {name: ngrams.counts[name] * is_kept for name in ("labelled", "clicked", "capitalised")}
    return replace(ngrams, counts=ngrams.counts | cues)


def _is_also_a_noun(ngrams: Ngrams) -> Flags:
    contexts = ngrams.contexts
    left, pattern, right = contexts.parts(ngrams.words)
    first = pattern // BASE ** (ngrams.words[contexts.row] - 1)
    # "A split", "the open account" and "finding duplicate entries", but not "the Save button".
    is_noun = (left == TAG["DET"]) | np.isin(left, _BEFORE_A_NOUN) & (first != TAG["VERB"])
    is_noun |= first == TAG["ADJ"]
    is_noun &= (pattern % BASE == TAG["NOUN"]) & ~np.isin(right, _NOUNS)
    is_verb = (first == TAG["VERB"]) & np.isin(right, [TAG["DET"], TAG["PRON"]])
    nouns, verbs = (
        np.bincount(contexts.row, contexts.frequency * flags, len(ngrams))
        for flags in (is_noun, is_verb)
    )
    may_be_verb = (ngrams.words > 1) | (nouns < _NOUNS_WITHOUT_A_VERB + _NOUNS_FOR_A_VERB * verbs)
    return (nouns >= _LEAST_NOUN_SHARE * ngrams.frequency) & may_be_verb & (ngrams.shaped > 0)
