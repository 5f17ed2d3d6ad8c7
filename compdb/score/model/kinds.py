"""Tells terms from names, acronyms, labels of a user interface and verbs, by their own counts."""

import re

import numpy as np

from compdb.score.model.evidence import Ngrams
from compdb.score.model.ranking.lexicon import lexicon
from compdb.score.model.spellings import Spellings, spelling_shares
from compdb.text.analysis.tags import BASE, TAG
from compdb.text.counting.cues import Flags
from compdb.text.languages import profile

# Two capitals, and at most two small letters at a time: "USB", "IPv4", "QoS", "LEDs".
_ACRONYM = re.compile(r"(?=(?:.*[A-Z]){2})(?!.*[a-z]{3})(?![A-Z][a-z]{2})[A-Za-z0-9/&-]{2,8}")
_SURELY_INITIALS = 4  # letters; a longer word in capitals may be an ordinary one, such as SELECT
_ORDINARY_WORD = 3.5  # Zipf


def kinds_of(ngrams: Ngrams, language: str) -> list[str]:
    spelled = spelling_shares(ngrams, language)
    is_single = ngrams.words == 1
    is_identifier = is_single & (2 * ngrams.counts["code"] > ngrams.frequency)
    is_plain_verb = is_single & (ngrams.main_patterns == TAG["VERB"]) & ~is_identifier
    # The first that holds decides.
    tests = {
        "acronym": _is_acronym(ngrams, spelled, is_identifier, language),
        "UI label": _is_label(ngrams, spelled),
        "verb": is_plain_verb | (2 * ngrams.counts["phrasal"] > ngrams.shaped),
        "name": is_identifier | _is_name(ngrams, spelled, language),
    }
    return np.select(list(tests.values()), list(tests), "term").tolist()


def _is_acronym(ngrams: Ngrams, spelled: Spellings, is_identifier: Flags, language: str) -> Flags:
    rows = np.flatnonzero((ngrams.words == 1) & (spelled.inner_capital > 0.5)).tolist()
    lemmas = [ngrams.lemmas[row] for row in rows]
    is_rare = lexicon(language).look_up(lemmas).zipf < _ORDINARY_WORD
    found = np.zeros(len(ngrams), bool)
    for row, lemma, rare in zip(rows, lemmas, is_rare, strict=True):
        forms = ngrams.forms[row] or {}
        if _ACRONYM.fullmatch(max(sorted(forms), key=forms.__getitem__)):
            is_likely = not is_identifier[row] and (rare or len(lemma) <= _SURELY_INITIALS)
            found[row] = is_likely or ngrams.counts["abbreviated"][row]
    return found


def _is_label(ngrams: Ngrams, spelled: Spellings) -> Flags:
    """A term stays one though it is also on a button, unless it mostly has a capital."""
    needed = np.where(spelled.capital >= 0.8, 0.2, 0.5)
    is_label = (ngrams.label_share >= needed) | (ngrams.label_share > 0) & (ngrams.shaped == 0)
    # Some manuals mark a command's options as they mark labels.
    return is_label & ((ngrams.words > 1) | (spelled.capital > 0))


def _is_name(ngrams: Ngrams, spelled: Spellings, language: str) -> Flags:
    is_single, runs = ngrams.words == 1, ngrams.counts["capitalised"]
    is_solid = is_single & np.array(["-" not in lemmas for lemmas in ngrams.lemmas], bool)
    is_odd = is_solid & (spelled.inner_capital >= 0.9)  # "iPhone", but not "USB-powered"
    if profile(language).clues.capitalises_nouns:
        return is_odd | (ngrams.main_patterns % BASE == TAG["PROPN"])
    # "USB port" has a capital, but is no whole run of capitalised words.
    is_whole_run = np.where(is_single, runs > 0, 4 * runs >= ngrams.evidence)
    return is_odd | is_whole_run & (spelled.capital >= 0.9)
