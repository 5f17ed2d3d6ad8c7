"""Reads a cell as its writer meant it: "Quellcode; Quelltext" is two, "log in (v.)" a verb."""

import re
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from compdb.dictionary.files.vocabulary import Mark, find_mark
from compdb.text.analysis.compounds import parts_of
from compdb.text.languages import profile
from compdb.text.languages.asides import COMPOUND_BYTES, MOST_WORDS, PATTERNS, SHARED_LETTERS
from compdb.text.languages.tags import base_language

# "TL;DR" is one word.
_SEPARATOR = re.compile(r";(?:\s|$|(?<=[a-zß-ÿ]{2};))|；|\s\|\s")
# With the spaces that `tidy` makes plain, so that SQL sees the same parts.
_SLASH, _COMMA = re.compile(r"[ \t\xa0\u202f]/[ \t\xa0\u202f]"), re.compile(r",[ \t\xa0\u202f]")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）")
_UNBROKEN = re.compile(rf"{_BRACKETED.pattern}|&#?\w+;")
_LABEL = re.compile(r"(?:\s[(\[{]|（)([^()\[\]{}（）]+)[)\]}）]$")
_AFTER_COMMA = re.compile(
    r"(?:, | (?=(?:[mfnv]|adj)\.$))([mfnv]\.?|der|die|das|verb|noun|adj\.?|pl\.?)$"
)
# Not "Ein-/Ausgabe" or "TCP/IP", nor the Dutch "of", which is English too: "bill of lading".
_EITHER = re.compile(r"([^\W\d_]{4,}+)(?:[/|]| oder | bzw\. | ou | or )([^\W\d_]{4,})")
_AFTER_DASH = re.compile(r"(.+?) [-–—=] (.+)")
_BEFORE_COLON = re.compile(r"([^:]+): (.+)")
_RULES_OUT, _MAY_RULE_OUT = (re.compile(PATTERNS[name]) for name in ("rules_out", "may_rule_out"))
_CONTRASTS = re.compile(PATTERNS["contrasts"], re.IGNORECASE)
_LISTING = re.compile("[/,;|&]| (and|or|und|oder|et|ou) ")
# "NOT AUS" is German for an emergency stop.
_RULED_OUT = re.compile(r"(?:NOT:?|NICHT:?|[Nn]ot:|[Nn]icht:) (?![A-Z]{2}|Aus$|Halt$)(.+)|~~(.+)~~")
_CROSSED = re.compile(r"[❌✗✘🚫⛔]\ufe0f? ?(\w.*)|(.*\w) ?[❌✗✘🚫⛔]\ufe0f?")
_QUERIED = re.compile(r"(.*\w) ?(?:\?+|\(\?+\))")
_REFERENCE = re.compile(r"^(see|siehe|voir|zie|vgl\.|cf\.) |→|[-=]>")
_INVISIBLE = "\u200b\u200e\u200f\ufeff \t\r\n"
# Most cells are words alone, and need none of the patterns.
_PLAIN = re.compile(r"(?!(NOT|NICHT|see|siehe|voir|zie) )\w++(?:[ '-]\w++)*+")
_CONJUNCTION = re.compile(r"\b(and|or|und|oder|et|ou|en|of|y|e|o)\b|&")
# Brackets that belong to the term: "chromium (VI)", "Windows (64-bit)", "Acme (TM)".
_PART_OF_TERM = re.compile(r"[IVX]+|TM|[A-Z]|.*[\d&%=+].*|\W+")
_NEGATION = re.compile(
    r"\b(no|not|non|never|old|nicht|nie|kein\w*|alt|früher|pas|ancien\w*|niet|oud"
    r"|tbc|tbd|todo|check|prüfen)\b|\?",
    re.IGNORECASE,
)
_NOTHING = re.compile(
    r"[-–—?]+|n/a|N/A|n\.a\.|tbd|TBD|t\.b\.d\.|TODO|NULL|xxx|XXX|\((missing|none|empty|fehlt)\)"
    r"|[Dd]o not use|DO NOT USE"
)
_PARTS_OF_SPEECH = {
    word: name
    for name, words in {
        "verb": "v vb vt vi verb verbe ww",
        "noun": "n noun nom subst substantiv zn",
        "adjective": "adj adjective adjektiv adjectif",
        "adverb": "adv adverb adverbe",
    }.items()
    for word in words.split()
}
_GRAMMAR = ("plural", "singular", "masculine", "feminine", "neuter", "mask", "masc", "neut")
_MAX_LENGTH = 1000  # longer text is no term, and is refused later


class Languages(NamedTuple):
    source: str
    cell: str


_ENGLISH = Languages("en", "en")


class Reading(Struct, frozen=True):
    """One term of a cell, and what its brackets said."""

    text: str
    part_of_speech: str | None = None
    acronym: str | None = None
    long_form: str | None = None
    remark: str | None = None
    mark: Mark | None = None
    may_be_list: bool = False  # so it is kept whole, and SQL holds it back from engines

    def __str__(self) -> str:
        details = [
            self.part_of_speech,
            self.acronym and f"acronym {self.acronym}",
            self.long_form and f"short for {self.long_form}",
            self.remark and f"remark {self.remark!r}",
            self.mark,
        ]
        said = ", ".join(filter(None, details))
        return f"{self.text!r} ({said})" if said else repr(self.text)


def read_cell(
    text: str, source: str | None = None, languages: Languages = _ENGLISH, *, remarks: bool = True
) -> list[Reading]:
    """The terms of a cell; with `source`, the translations of that term.

    Without `remarks`, brackets that are not understood stay in the term.
    """
    if text.startswith("'") and _is_reread(text.lstrip("'"), source):
        return [Reading(text[1:])]
    return _read_unprotected(text, source, languages, remarks)


def _read_unprotected(
    text: str, source: str | None, languages: Languages = _ENGLISH, remarks: bool = True
) -> list[Reading]:
    if len(text) > _MAX_LENGTH or text == source:
        return [Reading(text)]
    text = text.replace("_x000D_", "").replace("\N{SOFT HYPHEN}", "").strip(_INVISIBLE)
    if source is not None:
        if _NOTHING.fullmatch(text) and text.casefold() != source.casefold():
            return []
        if len(source) < _MAX_LENGTH and find_mark(text) == "untranslatable" != find_mark(source):
            return [Reading(source, mark="untranslatable")]
    wanted, unwanted = text, list[str]()
    may_rule_out = (
        source and " " in text and (_RULES_OUT.search(text) or _MAY_RULE_OUT.search(text))
    )
    if source and may_rule_out and not _CONTRASTS.search(source):
        if len(source.split()) <= MOST_WORDS:
            wanted, *unwanted = _RULES_OUT.split(text)
        if _MAY_RULE_OUT.search(wanted):
            return [Reading(text, mark="unclear")]
    if not unwanted and _PLAIN.fullmatch(text) and not _EITHER.fullmatch(text):
        return [Reading(text)]
    remarks = remarks and not (source and _LABEL.search(source))
    readings = [_read_term(part, source, remarks) for part in _split(wanted, source, languages)]
    return (readings or [Reading(wanted, may_be_list=True)]) + [
        Reading(part.strip('")„“”«» '), mark="forbidden") for part in unwanted
    ]


def protect(text: str, source: str | None = None) -> str:
    """Put an apostrophe before text that `read_cell` would otherwise take apart."""
    return f"'{text}" if _is_reread(text.lstrip("'"), source) else text


def _is_reread(text: str, source: str | None) -> bool:
    forms = [text] if text[:1].isalnum() else [text, f"'{text}"]
    return any(_read_unprotected(form, source) != [Reading(form)] for form in forms)


def _split(text: str, source: str | None, languages: Languages) -> list[str]:
    """No parts if nobody can tell whether it is a list."""
    parts = [text] if source and _SEPARATOR.search(source) else _split_at(_SEPARATOR, text)
    # A slash or comma lists translations only where the term has none: not so in "on / off".
    if source and len(parts) == 1 and not _LISTING.search(source) and not source.isupper():
        (text,) = parts
        parts = _split_at(_SLASH, text)
        if len(parts) == 1 and _are_alike(listed := _split_at(_COMMA, text)):
            parts = listed
        if (either := _EITHER.fullmatch(text)) and not (
            "-" in source or _CONJUNCTION.search(source)
        ):
            parts = list(either.groups())
        if len(parts) > 1 and not _each_translates(parts, source, languages):
            return []
    return parts


def _each_translates(parts: list[str], source: str, languages: Languages) -> bool:
    """False where each part may translate only some of the term: "Griechisch, Erweiterung"."""
    may_be_compound = (
        profile(languages.source).has_one_word_terms and len(source.encode()) >= COMPOUND_BYTES
    )
    bare = [_BRACKETED.sub("", part).strip() for part in parts]
    counts = list(map(_word_count, bare))
    if max(counts) > MOST_WORDS:  # in a phrase, a slash may part only its neighbours
        return False
    begin_alike = len({part[:SHARED_LETTERS] for part in bare}) == 1
    if begin_alike and 4 * len(bare[0]) >= 3 * len(source):
        return True
    needed = max(_word_count(source), 1 + may_be_compound)
    return all(
        count >= needed or count + _has_compound(part, languages.cell) >= needed
        for part, count in zip(bare, counts, strict=True)
    )


def _has_compound(text: str, language: str) -> bool:
    """SQL has no list of words, so it finds more cells unclear than an import does."""
    return any(parts_of(word, base_language(language)) for word in text.split() if word.isalpha())


def _word_count(text: str) -> int:
    return len(re.split(PATTERNS["word_gap"], text))


def _split_at(separator: re.Pattern[str], text: str) -> list[str]:
    masked = _UNBROKEN.sub(lambda found: "_" * len(found[0]), text)
    edges = [0, *(edge for gap in separator.finditer(masked) for edge in gap.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return list(filter(None, parts)) or [text]


def _are_alike(parts: list[str]) -> bool:
    """True of "Quellcode, Quelltext", but not of "Rad, vorne" or "Öl, Fett und Wachs"."""
    return len({part[:1].isupper() for part in parts}) == 1 and all(
        part[:1].isalpha()
        and not part.endswith("-")
        and len(part.split()) <= MOST_WORDS
        and not _CONJUNCTION.search(part)
        and not _AFTER_COMMA.fullmatch(f", {part}")
        for part in parts
    )


def _read_term(text: str, source: str | None, remarks: bool) -> Reading:
    reading = _with_aside(text, source)
    if text.startswith("(to) "):
        reading = Reading(text.removeprefix("(to) "), "verb")
    while found := _LABEL.search(reading.text) or _AFTER_COMMA.search(reading.text):
        head = replace(reading, text=reading.text[: found.start()].strip())
        if not head.text or not (read := _with_label(head, found[1].strip(), source, remarks)):
            break
        reading = read
    return reading


def _with_aside(text: str, source: str | None) -> Reading:
    """What is said without brackets: "Hub - do not use", "NOT Hub", "DNS = Domain Name System".

    In a translation, none of it is an aside if the term has the like.
    """
    if dashed := _AFTER_DASH.fullmatch(text):
        head, tail = dashed.groups()
        if _abbreviates(head, tail):
            return Reading(head, long_form=tail)
        if _abbreviates(tail, head):
            return Reading(head, acronym=tail)
    if source is None:
        return Reading(text)
    if dashed and not _AFTER_DASH.fullmatch(source) and find_mark(dashed[2]) == "forbidden":
        return Reading(dashed[1], mark="forbidden")
    labelled = _BEFORE_COLON.fullmatch(text)
    if labelled and ":" not in source and find_mark(labelled[1]) == "forbidden":
        return Reading(labelled[2], mark="forbidden")
    if (ruled_out := _RULED_OUT.fullmatch(text)) and not _NEGATION.search(source):
        return Reading(ruled_out[1] or ruled_out[2], mark="forbidden")
    if (crossed := _CROSSED.fullmatch(text)) and not _CROSSED.fullmatch(source):
        return Reading(crossed[1] or crossed[2], mark="forbidden")
    if (queried := _QUERIED.fullmatch(text)) and "?" not in source:
        return Reading(queried[1], mark="unclear")
    is_reference = _REFERENCE.search(text) and not _REFERENCE.search(source.casefold() + " ")
    return Reading(text, mark="unclear" if is_reference else None)


def _with_label(head: Reading, label: str, source: str | None, remarks: bool) -> Reading | None:
    """None if the label is part of the term."""
    is_numbered_acronym = label.isalnum() and not label.isalpha() and _abbreviates(label, head.text)
    if _PART_OF_TERM.fullmatch(label) and not is_numbered_acronym:  # such as IPv6
        return None
    # After a translation, "n" is a gender.
    if source is None and (name := _PARTS_OF_SPEECH.get(label.casefold().removesuffix("."))):
        return replace(head, part_of_speech=name)
    mark = find_mark(label) if len(label) > 2 else None
    if mark in ("forbidden", "untranslatable") or (mark and source):
        return replace(head, mark=head.mark if head.mark == "forbidden" else mark)
    if _abbreviates(label, head.text):
        return replace(head, acronym=label)
    if _abbreviates(head.text, label):
        return replace(head, long_form=label)
    if not remarks or (source is None and len(label) < 3 and not label.isupper()):
        return None
    doubt: Mark | None = "unclear" if source and _NEGATION.search(label) else None
    if source and not doubt and _may_translate(label, source):
        return None
    remark = "; ".join(filter(None, [label, head.remark]))
    return replace(head, remark=remark, mark=head.mark or doubt)


def _may_translate(label: str, source: str) -> bool:
    """In "Steuer (ermäßigt)" for "reduced tax", the brackets hold half the meaning."""
    word = label.casefold()
    is_grammar = "." in word or len(word) < 4 or word in _PARTS_OF_SPEECH or label.isupper()
    return " " in source and not is_grammar and word not in _GRAMMAR


def _abbreviates(short: str, long: str) -> bool:
    if " " in short or sum(map(str.isupper, short)) < 2 or len(long) < 2 * len(short):
        return False
    letters = iter(long.casefold())
    return all(letter in letters for letter in short.casefold() if letter.isalpha())
