"""Finds the legal and safety notices that unrelated documents of one publisher share."""

import re
from collections.abc import Iterator, Sequence

from compdb.text.analysis.tokens import word_count

# A notice is often left in English, so all languages' words are looked for in any corpus.
_WORDING = re.compile(
    r"[©®™]|\(c\) ?\d|\b(?:"
    r"copyright|rights reserved|trade ?mark|warrant|liab[il]|disclaim|licen[cs]|confidential"
    r"|proprietary|patent|legal|indemni|jurisdiction|merchantab|unauthori[sz]ed|infring|damages"
    r"|(?:written|prior) (?:permission|consent)|without (?:prior )?notice|be reproduced"
    r"|respective owner|no responsibility|provided .?as is|applicable law"
    r"|injur|electric shock|safety (?:instruction|precaution)|qualified personnel"
    r"|read (?:this|all) |household waste|reach of children|complies with"
    r"|urheber|rechte vorbehalten|warenzeichen|gewährleistung|haftung|lizenz|vertraulich"
    r"|vervielfältig|änderungen vorbehalten"
    r"|droits? (?:réservés|d.auteur)|marques? déposée|garantie|responsabilité|confidentiel"
    r"|sans préavis|reproduit"
    r"|auteursrecht|rechten voorbehouden|handelsmerk|aansprakelijk|vertrouwelijk|verveelvoudig"
    r")|著作権|商標|免責|無断|禁じ|版[权權]|商标|免责|未[经經]"
)
_LONGEST_GAP = 80  # at most so many words between two legal sentences belong to the notice too


def is_legal(sentence: str) -> bool:
    return _WORDING.search(sentence.lower()) is not None


def legal_notices(sentences: Sequence[str]) -> Iterator[str]:
    """The sentences of a passage that belong to a notice."""
    between: list[str] = []
    gap = _LONGEST_GAP + 1
    for sentence in sentences:
        if is_legal(sentence):
            yield from between if gap <= _LONGEST_GAP else ()
            yield sentence
            between, gap = [], 0
        else:
            between.append(sentence)
            gap += word_count(sentence)
