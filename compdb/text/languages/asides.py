"""How a termbase's cell lists translations, or rules one out: "Nabe statt Hub".

Imports and SQL read cells alike, so these patterns are in the syntax that both share.
"""

_PHRASES = (
    "statt|anstatt|anstelle von|anstelle|an Stelle von|instead of|rather than|in place of"
    "|au lieu de|au lieu du|plutôt que|en lugar de|en vez de|em lugar de|em vez de|invece di"
    "|anziché|in plaats van|i.p.v.|istället för|i stället för|i stedet for|zamiast|namísto|вместо"
    "|замість",
    "not|never|nicht|nie|niemals|kein|keine|pas|jamais|non|no|nunca|não|niet|inte|ikke|не",
    "früher|bisher|ehemals|formerly|previously|anciennement|voorheen|vs.|vs|versus",
)
_INSTEAD, _NOT, _FORMERLY = (each.replace(".", r"\.") for each in _PHRASES)
_BREAK = "(?:[,;] | [-–—/] )"

PATTERNS = {
    # Parts a translation from one that is ruled out. "Speicher, nicht flüchtig" is one term.
    "rules_out": rf"(?:{_BREAK}| \(?)(?:{_INSTEAD}):? "
    rf"|(?:{_BREAK}| (?:and|but|und|aber) )(?:(?:{_NOT}): |(?:{_NOT}|NOT|NICHT):? "
    r"(?=[A-ZÄÖÜ\"„«“])(?!AUS|HALT))",
    # What may rule one out, so that nobody can tell what the cell prefers.
    "may_rule_out": rf"(?:^|[ (])(?:{_INSTEAD}|[Ss]tatt|Anstatt|Instead of):? "
    rf"|^(?:[^A-ZÄÖÜ].*{_BREAK}nicht|.*{_BREAK}(?!nicht|NOT AUS|NOT HALT)(?:{_NOT}|NOT|NICHT)):? "
    rf"|(?:{_BREAK}| (?=vs|versus))(?:{_FORMERLY}):? |≠|!="
    r"|^(?:[Nn]ot|[Nn]icht) .* (?:but|sondern) ",
    # In a term, these show that its translation may well hold such words. Ignore capitals.
    "contrasts": rf"(?:^| )(?:{_INSTEAD}|{_NOT}|{_FORMERLY}|instead|than|over|lieu|without|ohne"
    r"|prefer\w*|replac\w*|un\w{4,}|non\w+|\w{3,}less)(?:$|[ -])|n['’]t|≠|!=",
    "aside_words": f"{_INSTEAD}|{_NOT}|{_FORMERLY}",
    "word_gap": "[ \t\xa0\u202f\u2000-\u200a\u2010-\u2015\u3000_-]+",
}
# A word of each phrase, for a quick first test.
KEYWORDS = {max(each.split(), key=len) for each in "|".join(_PHRASES).lower().split("|")}
MOST_WORDS = 3  # of a synonym, or of a term whose cell rules one out; more may be a sentence
SHARED_LETTERS = 5  # with which synonyms begin: "Quellcode, Quelltext"
COMPOUND_BYTES = 6  # a shorter word is no compound; two Chinese characters have as many
