"""Tells the command "Duplicate Transaction" from the noun "a duplicate transaction" in a text.

Only English spells the two alike. `sql/schema/24_commands.sql` has the twin of `is_command`, and
the patterns are in the syntax that Python and SQL share.
"""

import re
from functools import cache

from compdb.text.analysis.tokens import fold
from compdb.text.languages import profile
from compdb.text.matching import capitals
from compdb.text.matching.capitals import Context

LANGUAGE = "en"
_NEIGHBOURHOOD = 30  # characters


def _any_of(words: frozenset[str] | set[str]) -> str:
    """Each word may also have a capital."""
    return f"(?:{'|'.join(f'[{word[0].upper()}{word[0]}]{word[1:]}' for word in sorted(words))})"


def patterns() -> dict[str, str]:
    english = profile(LANGUAGE)
    clicking = _any_of(english.clues.clicking)
    widget = _any_of(english.clues.widgets | {"command", "item", "key", "link", "option"})
    definite = _any_of({"the", "this", "that", "your", "its", "their"})
    indefinite = _any_of({"a", "an", "another", "any", "each", "every", "one"})
    leading = _any_of(english.function_words | {"run", "see", "try", "use", "using"})
    minor = "|".join(sorted(english.function_words))
    return {
        "opens_with_capital": "^[A-Z][a-z]",
        # "Click X", "File → X" and an opening quotation mark; "X button", "X...", "X → Y".
        "control_before": f"(?:(?:^|[^A-Za-z]){clicking}(?: on)? |[→>▸►⇒‣] ?|[“‘«]|(?:^| )[\"'])$",
        "control_after": f"^(?: {widget}(?![a-z])|\\.\\.\\.|…| ?[→>▸►⇒‣])",
        # "Stock Split", but not "Use Split" or "The Split".
        "name_before": f"(?:^|[^A-Za-z])(?!(?:{clicking}|{leading}) $)[A-Z][A-Za-z]* $",
        # The capital before it may be a verb's: "Enable Split to see it", "Understanding Split".
        "first_word_before": "(?:^|[.!?:] )[A-Z][a-z]* $",
        "gerund_before": "ing $",
        "name_after": "^ [A-Z]",
        "determiner_before": f"(?:^|[^A-Za-z])(?:{definite}|{indefinite}) $",
        "indefinite_before": f"(?:^|[^A-Za-z]){indefinite} $",
        "object_after": f"^ (?:{definite}|{indefinite}|it|them|all)(?![a-z])",
        "nothing_after": "^[^A-Za-z0-9]*$",
        # A heading in title case has no small word but "with" and the like, and no full stop.
        "prose": f"(?:^| )(?!(?:{minor})(?![a-z]))[a-z]{{2}}|[.!?]$",
        "inner_capital": " [A-Z]",
    }


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(capitals.PATTERNS.get(name) or patterns()[name])


def _has(name: str, text: str) -> bool:
    return _pattern(name).search(text) is not None


def _ends(name: str, before: str) -> bool:
    """The same for a pattern of the last words, which spares a search of the whole sentence."""
    return _pattern(name).search(before, len(before) - _NEIGHBOURHOOD) is not None


def is_spelled_as(command: str, spelled: str) -> bool:
    """A command starts with a capital, and with a verb in its plain form."""
    verb, ours = (fold(text).partition(" ")[0] for text in (command, spelled))
    return verb == ours and _has("opens_with_capital", spelled)


def is_command(command: str, context: Context) -> bool:
    """Whether words with a command's lemmas are more likely that command than its noun."""
    spelled, before, after = context
    if not is_spelled_as(command, spelled) or _ends("name_before", before):
        return False
    if _has("control_after", after):
        return True
    if _has("name_after", after):
        return False
    if _ends("control_before", before):
        return True
    if fold(spelled) != fold(command) or _ends("determiner_before", before):
        return False
    is_prose = _has("prose", before + spelled + after)
    if _has("sentence_start", before):
        return _has("nothing_after", after) or (is_prose and _has("inner_capital", spelled))
    return is_prose


def is_certain(command: str, context: Context) -> bool:
    """Whether the text settles it. The capitals of a heading or a sentence's start do not."""
    spelled, before, after = context
    is_same = fold(spelled) == fold(command)
    if not is_spelled_as(command, spelled):
        return not (is_same and spelled.isupper())
    is_prose = _has("prose", before + spelled + after)
    is_alone = _has("sentence_start", before) and _has("nothing_after", after)
    if is_command(command, context):
        is_cued = _has("control_after", after) or _ends("control_before", before)
        return is_same and (is_cued or not is_alone)
    if _ends("indefinite_before", before):
        return True
    if not is_same:  # a heading, unless it is a command for another number of things
        return not (is_alone or (is_prose and _has("inner_capital", spelled)))
    if " " in command:  # "Duplicate transaction detection is slow" lacks the command's capitals
        return is_prose and _has("inner_capital", command) and not _has("inner_capital", spelled)
    if _ends("name_before", before):  # "Delete Split" is another label
        return not _ends("first_word_before" if is_prose else "gerund_before", before)
    return _has("sentence_start", before) and _has("object_after", after)
