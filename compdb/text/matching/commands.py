"""Tells the command "Duplicate Transaction" from the noun "a duplicate transaction" in a text.

Only English spells the two alike. `sql/schema/24_commands.sql` has the twin of `is_command`, and
the patterns are in the syntax that Python and SQL share.
"""

import re
from functools import cache

from compdb.text.analysis.tokens import fold
from compdb.text.counting.identity import MAX_WORDS
from compdb.text.languages import profile
from compdb.text.languages.base import words
from compdb.text.matching import capitals
from compdb.text.matching.capitals import Context

LANGUAGE = "en"
_NEIGHBOURHOOD = 30  # characters
# Most labels are nouns, and are translated as the noun is: "Exchange Rate". A command starts with
# a verb, and these verbs can also be a noun, or describe one.
_VERBS = words(
    "archive blur bookmark clean clear clone close complete copy crop cut download duplicate "
    "empty export fill filter flip import insert install lock lower merge mirror move mute open "
    "paste pause print record refresh repeat replay reply reset restart restore "
    "return reverse review run save scale scan schedule search sort split "
    "sync transfer update upgrade upload void zoom"
)
# After such a word, these make a noun even on a button: "Sort Order", "Print Preview".
_ATTRIBUTES = words(
    "account amount area assistant bar box button count criterion date dialog editor format "
    "history icon information level list menu method mode name number option order page point "
    "preview progress range rate result screen setting size source speed status time tool type "
    "window wizard"
)
# These describe a noun as an adjective does, so any noun may follow: "Open Account".
_ADJECTIVES = words("clean clear complete duplicate empty lower open reverse split void")


def _any_of(choices: frozenset[str] | set[str]) -> str:
    """Each word may also have a capital."""
    return f"(?:{'|'.join(f'[{each[0].upper()}{each[0]}]{each[1:]}' for each in sorted(choices))})"


def patterns() -> dict[str, str]:
    english = profile(LANGUAGE)
    clicking = _any_of(english.clues.clicking)
    widget = _any_of(english.clues.widgets | {"command", "item", "key", "link", "option"})
    definite = _any_of({"the", "this", "that", "your", "its", "their"})
    indefinite = _any_of({"a", "an", "another", "any", "each", "every", "one"})
    using = {"run", "see", "try", "use", "using"}
    leading = _any_of(english.function_words | using)
    button = _any_of({"button", "command", "icon", "item", "key", "link", "menu", "option"})
    modal = "can|cannot|may|must|should|will"
    minor = "|".join(sorted(english.function_words))
    return {
        "opens_with_capital": "^[A-Z][a-z]",
        # "Click X", "File → X" and an opening quotation mark; "X button", "X...", "X → Y".
        "control_before": f"(?:(?:^|[^A-Za-z]){clicking}(?: on)? |[→>▸►⇒‣] ?|[“‘«]|(?:^| )[\"'])$",
        "control_after": f"^(?: {widget}(?![a-z])|\\.\\.\\.|…| ?[→>▸►⇒‣])",
        "using_before": f"(?:^|[^A-Za-z]){_any_of(using)} $",
        "button_after": f"^(?: {button}(?![a-z])| ?[→>▸►⇒‣])",
        # "Stock Split", but not "Use Split" or "The Split".
        "name_before": f"(?:^|[^A-Za-z])(?!(?:{clicking}|{leading}) $)[A-Z][A-Za-z]* $",
        # The capital before it may be a verb's: "Enable Split to see it", "Understanding Split".
        "first_word_before": "(?:^|[.!?:] )[A-Z][a-z]* $",
        "gerund_before": "ing $",
        "name_after": "^ [A-Z]",
        "determiner_before": f"(?:^|[^A-Za-z])(?:{definite}|{indefinite}) $",
        "indefinite_before": f"(?:^|[^A-Za-z]){indefinite} $",
        "object_after": f"^ (?:{definite}|{indefinite}|it|them|all)(?![a-z])",
        "article_after": "^ (?:the|an?|your) [A-Za-z]",
        "subject_before": f"(?:^|[^A-Za-z])(?:{modal}|not|[Tt]o|[Yy]ou) $",
        "predicate_after": f"^ (?:{modal}|is|are|was|were|has|have)(?![a-z])",
        "nothing_after": "^[^A-Za-z0-9]*$",
        # A heading in title case has no small word but "with" and the like, and no full stop.
        "prose": f"(?:^| )(?!(?:{minor})(?![a-z]))[a-z]{{2}}|[^.][.!?]$",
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


def may_be_a_command(lemmas: list[str]) -> bool:
    is_attribute = lemmas[-1] in _ATTRIBUTES and len(lemmas) > 1 and lemmas[0] not in _ADJECTIVES
    return lemmas[0] in _VERBS and len(lemmas) <= MAX_WORDS and not is_attribute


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
    if is_command(command, context):
        return is_same and _is_surely_the_command(context)
    if _ends("indefinite_before", before):
        return True
    is_prose, is_first = _has("prose", before + spelled + after), _has("sentence_start", before)
    if " " in command:
        if is_first:  # "Open images are listed", but not "Open images as layers"
            return _has("predicate_after", after) and not _has("inner_capital", spelled)
        return not is_same and not (is_prose and _has("inner_capital", spelled))  # a heading
    if _ends("name_before", before):  # "Delete Split" is another label
        return not _ends("first_word_before" if is_prose else "gerund_before", before)
    return is_first and _has("object_after", after)


def _is_surely_the_command(context: Context) -> bool:
    spelled, before, after = context
    if _ends("control_before", before) or _has("button_after", after):
        return True
    if _has("sentence_start", before) and _has("nothing_after", after):
        return _has("control_after", after)
    # One word often has a capital as part of another label: "a file for Export", "Transfer field".
    return " " in spelled or _ends("using_before", before)


def is_verb_with_object(text: str, start: int, end: int) -> bool:
    """Whether some words' neighbours make them a verb: "Split the bill", "you can split a bill"."""
    if not _has("article_after", text[end : end + _NEIGHBOURHOOD]):
        return False
    spelled, before, _ = capitals.in_context(text, start, end)
    if _has("sentence_start", before):
        return spelled[1:].islower()
    return spelled.islower() and _ends("subject_before", before)


def shows_command(command: str, context: Context) -> bool:
    """Whether a use's translation is evidence for the command's. A string of it alone is."""
    is_alone = _has("sentence_start", context.before) and _has("nothing_after", context.after)
    return is_command(command, context) and (is_alone or is_certain(command, context))


def shows_noun(command: str, context: Context) -> bool:
    """The same for the noun. A verb is none, since it is translated as the command is."""
    is_verb = _ends("subject_before", context.before) or _has("object_after", context.after)
    return not (is_verb or is_command(command, context)) and is_certain(command, context)
