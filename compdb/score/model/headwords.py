"""The form that a dictionary would give, in languages whose text may never have it."""

from compdb.score.model.evidence import Ngrams
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.tags import TAG, unpack
from compdb.text.languages import profile
from compdb.text.languages.citation import Attested


def headwords(ngrams: Ngrams, language: str) -> list[str]:
    """For a noun with its adjectives, "virtuelles Paket" from "den virtuellen Paketen". The others
    get an empty text: their best spelling will do."""
    rules, found = profile(language), [""] * len(ngrams)
    if not (rules.cite and rules.clues.declines):
        return found
    for row in (ngrams.shaped > 0).nonzero()[0].tolist():
        forms, lemmas, words = ngrams.forms[row], ngrams.lemmas[row], int(ngrams.words[row])
        *before, head = unpack(int(ngrams.main_patterns[row]), words)
        if not forms or head != TAG["NOUN"] or set(before) - {TAG["ADJ"]}:
            continue
        if before or lemmas not in map(str.lower, forms):
            # The commonest spelling, unless another already is a headword.
            cited = {
                form: rules.cite(
                    Attested(form, "", "", "", was_plural=True, is_plural=False, usage=tuple)
                )
                for form in sorted(forms, key=lambda form: (-forms[form], form))
            }
            # The dictionary has rare words that look like the singulars of common ones.
            sound = [each for each in cited.values() if lemmatiser(language).lemmas(each) == lemmas]
            found[row] = min(sound, key=lambda headword: headword not in forms, default="")
    return found
