"""Cuts text into tokens and folds their case.

PostgreSQL must cut and fold exactly as Python does, whatever its locale. So the patterns here use
explicit character ranges in the syntax that both share, and are written into the SQL functions.
"""

import re
from functools import cache

from compdb.text.languages import Profile, profile
from compdb.text.languages.segmenters import segmenter

MAX_WORD_LENGTH = 100
MARK = "|"  # the lemma of every token that is no word

_MARKS = (
    r"\u0001-\u002f\u003a-\u0040\u005b-\u005e\u0060\u007b-\u00a9\u00ab-\u00b1\u00b4\u00b6-\u00b8"
    r"\u00bb\u00bf\u00d7\u00f7\u2000-\u206f\u20a0-\u20cf\u2122\u2190-\u2bff\u2e00-\u2e7f"
    r"\u3000-\u3004\u3008-\u303f\ue000-\uf8ff\ufe00-\ufe6f\ufff0-\uffff\U0001f000-\U0001faff"
)
_LETTERS = f"[^{_MARKS}]+"
WORD_PATTERN = (
    rf"{_LETTERS}(?:(?:[-\u2010\u2011\u2013/'\u2019.&@]|://|(?<=[0-9])[,:](?=[0-9])){_LETTERS})*"
    r"(?:\+\+|#)?"
)
LETTER_PATTERN = f"[^_{_MARKS}]"
CAPITAL = r"[A-Z\u00c0-\u00d6\u00d8-\u00de\u0152\u0391-\u03a9\u0400-\u042f]"
SMALL = r"[a-z\u00df-\u00f6\u00f8-\u00ff\u0153\u03ac-\u03c9\u0430-\u045f]"
CONSONANT = "[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]"

_ALPHABETIC = f"(?:{CAPITAL}|{SMALL})"
_TAIL = rf"(?:[-\u2010\u2011\u2013'\u2019]{_ALPHABETIC}+)*"
# An ordinary word, as against a unit or an acronym: "km/h", "rpm/min", "TCP/IP", "GNU/Linux".
_ORDINARY = (
    rf"(?!(?:{CAPITAL}{{1,4}}|{CONSONANT}+|{_ALPHABETIC}{{1,2}})(?:/|$)){_ALPHABETIC}+{_TAIL}"
)
_NEW_SENTENCE = rf"(?!(?:Com|Gov|Io|Js|Net|Org)$){CAPITAL}{SMALL}+|(?<={SMALL}{{3}}\.){CAPITAL}"
# Tokens that are really several: "gauge/flow", and "cap.Then", which lacks a space.
RUN_TOGETHER_PATTERN = rf"{_ORDINARY}(?:/{_ORDINARY})+|[^./@]{{2,}}\.(?:{_NEW_SENTENCE}){_TAIL}"

KATAKANA = r"\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f"
# The letters of Japanese and Chinese.
UNSPACED = (
    rf"\u3005-\u3007\u3041-\u309f{KATAKANA}\u3100-\u312f\u3400-\u9fff\uf900-\ufaff"
    r"\U00020000-\U0003ffff"
)
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
# Full-width ASCII, and the marks among the kana, as the characters that the patterns here know.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    [0x30A0, 0x30FB, *range(0xFF5F, 0xFF66), *range(0xFFE0, 0xFFEF)], ord("·")
)
# A run of one mark, such as a ruled line, is a single token.
_TOKEN = re.compile(rf"{WORD_PATTERN}|(\S)\1*")
_HAS_LETTER = re.compile(LETTER_PATTERN)
_MAY_RUN_TOGETHER = re.compile(r"[./]\w")
_RUN_TOGETHER = re.compile(RUN_TOGETHER_PATTERN)
_PIECE = re.compile("[./]|[^./]+")

Span = tuple[int, int]


def token_spans(text: str, language: str) -> list[Span]:
    if text.isalnum() and text.isascii():
        return [(0, len(text))]
    rules = profile(language)
    if rules.segmentation:
        return [(start, end) for start, end, _ in segmented(text, language)]
    return _spaced_spans(text, rules)


def segmented(text: str, language: str) -> list[tuple[int, int, str]]:
    """The tokens of a language without spaces. Those in its own scripts come with their tags."""
    rules = profile(language)
    assert rules.segmentation
    rest = narrowed(_UNSPACED_RUN.sub(lambda run: " " * len(run[0]), text))
    tokens = [(start, end, "") for start, end in _spaced_spans(rest, rules)]
    if rest != text:
        start = 0
        # The libraries take no NUL and no lone surrogate, for which this puts a question mark.
        safe = text.replace("\0", "?").encode(errors="replace").decode()
        for end, tag in segmenter(rules.segmentation).cut(safe):
            if _UNSPACED_RUN.fullmatch(text, start, end):
                tokens.append((start, end, tag))
            elif end - start > 1:  # such as "Tシャツ"
                tokens += ((*run.span(), tag) for run in _UNSPACED_RUN.finditer(text, start, end))
            start = end
    return sorted(tokens)


def narrowed(text: str) -> str:
    return text.translate(_NARROW)


def word_count(text: str) -> int:
    """Roughly, without cutting it: by its spaces, and a word for two unspaced letters."""
    unspaced = 0 if text.isascii() else sum(map(len, _UNSPACED_RUN.findall(text)))
    return text.count(" ") + 1 + unspaced // 2


def _spaced_spans(text: str, rules: Profile) -> list[Span]:
    token = _eliding_token(rules.elision) if rules.elision else _TOKEN
    spans = [match.span() for match in token.finditer(text)]
    if _MAY_RUN_TOGETHER.search(text):
        spans = [piece for span in spans for piece in _pieces(text, span, rules)]
    if rules.elision:
        spans = _with_elisions_apart(text, spans, re.compile(rules.elision, re.IGNORECASE))
    return spans


@cache
def _eliding_token(elision: str) -> re.Pattern[str]:
    """A token, which may be an elided word alone."""
    return re.compile(rf"(?i:{elision})(?!{_LETTERS})|{_TOKEN.pattern}")


def _pieces(text: str, span: Span, rules: Profile) -> list[Span]:
    start, end = span
    token = text[start:end]
    if (
        token.isalnum()
        or len(token) > MAX_WORD_LENGTH
        or text[start - 1 : start] == "/"  # a path
        or not _RUN_TOGETHER.fullmatch(token)
        or fold(token) in rules.slashed_words
    ):
        return [span]
    return [piece.span() for piece in _PIECE.finditer(text, start, end)]


def _with_elisions_apart(text: str, spans: list[Span], elision: re.Pattern[str]) -> list[Span]:
    split = []
    for start, end in spans:
        if (elided := elision.match(text, start, end)) and elided.end() < end:
            split.append((start, elided.end()))
            start = elided.end()
        split.append((start, end))
    return split


def is_word(token: str) -> bool:
    return len(token) <= MAX_WORD_LENGTH and _HAS_LETTER.search(token) is not None


@cache
def folding() -> dict[int, str]:
    """One character for one: capitals to small letters, and typographic joiners to ASCII."""
    cased = map(chr, [*range(0x41, 0x590), *range(0x1E00, 0x2000), *range(0x2100, 0x2190)])
    table = {ord(letter): letter.lower()[0] for letter in cased if letter.lower() != letter}
    return table | {0x2019: "'", 0x2010: "-", 0x2011: "-", 0x2013: "-", ord("ς"): "σ"}


def fold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(folding())
