"""Making whole the words that a typesetter drew in pieces."""

import re
import unicodedata
from functools import partial
from itertools import groupby, pairwise
from statistics import median

from compdb.text.reading.formats.pdf.characters import Characters

Span = tuple[int, int]

# Holds the place of a character that is gone, so that the indices of the others stay.
FILLER = "\u200b"

# Each accent that is a character of its own, and its combining form.
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c"
        "\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}\u0300-\u0328]")
# TeX's bitmap fonts do not name their characters. These codes are its ligatures and accents.
_TEX_CODES = dict(
    zip("\v\f\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f\x10\x12\x13\x18\x19", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄı`´¸ß", strict=True)
)
_TEX_CODE = re.compile(f"(?!\r\n)[{''.join(_TEX_CODES)}]")
_LONGEST_RUN = 120
_REACH = 4  # in characters: PDFium may put white space between an accent and its letter

# Gaps, as shares of the font size. A space is 0.25 or more.
_TOUCHING = 0.12
_LEAST_TRACKING = 0.08
_MOST_TRACKING = 0.9
_LEAST_SPACE = 0.15
_VOWEL = re.compile("[aeiouyà-æè-ïò-öø-ü]", re.IGNORECASE)


def mended_text(characters: Characters) -> str:
    """The page's text, of the same length, with each accent on the letter that it is drawn over."""
    text = _TEX_CODE.sub(partial(_tex_character, characters), characters.text)
    mended = list(text)
    for accent in _ACCENT.finditer(text):
        index = accent.start()
        places = [_neighbour(mended, index, 1), _neighbour(mended, index, -1)]
        if index and characters.is_guessed(index - 1):
            # An accent over a capital is drawn after the whole run of text that holds the letter.
            places += range(index - 1, max(index - _LONGEST_RUN, -1), -1)
        for letter in (at for at in places if at is not None and mended[at].isalpha()):
            base = mended[letter].replace("ı", "i")
            whole = unicodedata.normalize("NFC", base + _ACCENTS.get(accent[0], accent[0]))
            if len(whole) == 1 and _is_over(characters, index, letter):
                mended[letter], mended[index] = whole, FILLER
                _close_up(characters, mended, index)
                break
    return "".join(mended)


def _tex_character(characters: Characters, code: re.Match[str]) -> str:
    """Only beside unnamed letters, since TeX's fonts for formulas use the same codes."""
    index, text = code.start(), characters.text
    beside = (at for at in (index - 1, index + 1) if text[at : at + 1].isalpha())
    in_word = characters.is_unnamed(index) and any(map(characters.is_unnamed, beside))
    return _TEX_CODES[code[0]] if in_word else code[0]


def _neighbour(text: list[str], index: int, step: int) -> int | None:
    places = range(index + step, index + step * (_REACH + 2), step)
    inside = (place for place in places if 0 <= place < len(text))
    return next((at for at in inside if not text[at].isspace() and text[at] != FILLER), None)


def _is_over(characters: Characters, accent: int, letter: int) -> bool:
    turn, size = characters.turn(letter), characters.size(letter)
    left, right = characters.extent(letter, turn)
    across = 1 - turn % 2
    lift = characters.origin(accent)[across] - characters.origin(letter)[across]
    return left < sum(characters.extent(accent, turn)) / 2 < right and abs(lift) < 0.6 * size


def _close_up(characters: Characters, text: list[str], accent: int) -> None:
    """Remove the space that PDFium infers within a word where an accent was drawn apart."""
    before, after = _neighbour(text, accent, -1), _neighbour(text, accent, 1)
    if before is not None and after is not None:
        gap = characters.gap(before, after, characters.turn(after))
        if abs(gap) < _TOUCHING * characters.size(after):
            text[before + 1 : after] = FILLER * (after - before - 1)


def untracked(
    characters: Characters, text: str, words: list[Span], typical: int
) -> tuple[list[Span], float]:
    """A line's words, of which "N O T E" is one, and the space that was put between letters."""
    turn, size = characters.turn(typical), characters.size(typical)
    in_word = typical > 0 and text[typical - 1 : typical + 1].isalpha()
    if in_word and characters.gap(typical - 1, typical, turn) > _LEAST_TRACKING * size:
        return _regrouped(characters, text, words, turn)
    found: list[Span] = []
    tracking = 0.0
    for is_short, group in groupby(words, key=lambda word: word[1] - word[0] <= 3):
        run = list(group)
        if is_short and _may_be_word([text[start:end] for start, end in run]):
            run, tracking = _regrouped(characters, text, run, turn)
        found += run
    return found, tracking


def _may_be_word(pieces: list[str]) -> bool:
    """Whether spaced letters spell a word, which "A B C D", "x y z" and marks do not."""
    singles = [piece for piece in pieces if len(piece) == 1]
    if len(set(singles)) < 3 or len(singles) * 2 <= len(pieces):
        return False
    letters = "".join(filter(str.isalpha, singles))
    in_order = all(0 <= ord(b) - ord(a) <= 1 for a, b in pairwise(letters))
    is_spelt = len(letters) * 3 > len(singles) * 2 and (letters.isupper() or letters[1:].islower())
    return not in_order and (is_spelt or len(letters) > 7) and bool(_VOWEL.search("".join(pieces)))


def _regrouped(
    characters: Characters, text: str, words: list[Span], turn: int
) -> tuple[list[Span], float]:
    """Words end only at the gaps that are clearly wider than those between most letters."""
    places = [at for start, end in words for at in range(start, end) if text[at] != FILLER]
    gaps = {last: characters.gap(first, last, turn) for first, last in pairwise(places)}
    size = characters.size(places[0])
    tracking = median(gaps.values())
    if not _LEAST_TRACKING * size < tracking < _MOST_TRACKING * size:
        return words, 0.0
    found = words[:1]
    for start, end in words[1:]:
        in_word = text[found[-1][1] - 1].isalnum() and (text[start].isalpha() or end - start == 1)
        if in_word and gaps.get(start, size) < tracking + _LEAST_SPACE * size:
            found[-1] = (found[-1][0], end)
        else:
            found.append((start, end))
    return found, tracking


def is_unreadable(characters: Characters) -> bool:
    """Whether the page's fonts give codes that are not the letters shown."""
    text = characters.text
    sample = [at for at in range(0, len(text), 1 + len(text) // 200) if not text[at].isspace()]
    unnamed = "".join(text[at] for at in sample if characters.is_unnamed(at))
    # Two in five letters of real text are vowels, and far fewer of arbitrary glyph codes.
    return len(unnamed) * 2 > len(sample) > 20 and len(_VOWEL.findall(unnamed)) * 5 < len(unnamed)
