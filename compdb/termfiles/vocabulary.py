"""The words that files use for a decision, and for a term's usage."""

import re

from compdb.errors import ReadError
from compdb.termfiles.records import Status, Usage

DECISIONS = ("accepted", "rejected", "deferred", "undecided")
_USAGE_WORDS: dict[Usage, str] = {
    "preferred": "preferred|recommended|standardized|legal|regulated",
    "admitted": "admitted|allowed|permitted",
    "forbidden": "forbidden|deprecated|superseded|obsolete|notrecommended|donotuse|prohibited",
}
_STATUS_WORDS: dict[Status | None, str] = {
    "accepted": "accepted|accept|approved|yes|y|ok|true",
    "rejected": "rejected|reject|no|n|false",
    "deferred": "deferred|defer|later",
    None: "|undecided",
}
_USAGES = {word: usage for usage, words in _USAGE_WORDS.items() for word in words.split("|")}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split("|")}


def find_usage(text: str) -> Usage | None:
    """The usage that `Preferred`, `not recommended` or `deprecatedTerm-admn-sts` stands for."""
    word = re.sub(r"[\W_]", "", text.casefold())
    return _USAGES.get(word.removesuffix("admnsts").removesuffix("term"))


def parse_usage(text: str, place: str) -> Usage | None:
    usage = find_usage(text)
    if text and not usage:
        raise ReadError(
            f"{place}: unknown usage {text!r}. Write preferred, admitted or forbidden, "
            "or leave it blank."
        )
    return usage


def parse_status(text: str, place: str) -> Status | None:
    """A termbase's usage label is no rejection: it marks a term of the dictionary."""
    if (word := text.strip().casefold()) in _STATUSES:
        return _STATUSES[word]
    if find_usage(text):
        return "accepted"
    raise ReadError(
        f"{place}: unknown status {text!r}. Write accepted, rejected or deferred, "
        "or leave it blank."
    )
