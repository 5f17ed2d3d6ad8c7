"""The words with which a termbase's cell rules a translation out: "Nabe statt Hub".

Imports and SQL read cells alike, so these patterns are in the syntax that both share.
"""

_INSTEAD = (
    r"statt|anstatt|anstelle(?: von)?|an Stelle von|instead of|rather than|in place of"
    r"|au lieu d[eu]|plutôt que|en (?:lugar|vez) de|em (?:lugar|vez) de|invece di|anziché"
    r"|in plaats van|i\.p\.v\.|i ?stället för|i stedet for|zamiast|namísto|вместо|замість"
)
_NOT = "not|never|nicht|nie|niemals|kein|keine|pas|jamais|non|no|nunca|não|niet|inte|ikke|не"
_FORMERLY = r"früher|bisher|ehemals|formerly|previously|anciennement|voorheen|vs\.?|versus"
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
}
MOST_WORDS = 3  # of a term whose cell is parted; a sentence may say "instead" in many ways
