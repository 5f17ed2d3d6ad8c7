"""The routes of the translators' page. None gives any of the corpus's text."""

from dataclasses import dataclass

from compdb.accounts.access import Right
from compdb.dictionary.looking_up import FoundEntry
from compdb.dictionary.proposals import Proposal
from compdb.web.approving import Comment
from compdb.web.routing import Call, Routes, Typed

_FOUND = 30
_OWN_PROPOSALS = 100

routes = Routes()


@dataclass(frozen=True)
class Termbase:
    """What the translators' page needs once. The first language is that of the terms."""

    languages: list[str]
    user: str
    may_propose: bool


@dataclass(frozen=True)
class Found:
    """The closest entries, and whether there are more."""

    entries: list[FoundEntry]
    more: bool


@routes.post(Right.LOOK_UP)
def termbase(call: Call) -> Termbase:
    """The termbase's languages."""
    return Termbase(call.corpus.dictionary_languages(), call.actor, call.may(Right.PROPOSE))


@routes.post(Right.LOOK_UP)
def look_up(call: Call, text: Typed, language: Typed | None = None) -> Found:
    """The approved entries that have these words, in one language or in any."""
    entries = call.corpus.search_dictionary(text, language, limit=_FOUND + 1)
    return Found(entries[:_FOUND], len(entries) > _FOUND)


@routes.post(Right.PROPOSE)
def propose(
    call: Call,
    term: Typed,
    language: Typed | None = None,
    translation: Typed | None = None,
    comment: Comment | None = None,
) -> Proposal:
    """Propose a term, or a translation of one. It waits for a reviewer."""
    return call.corpus.propose(term, language, translation, comment=comment)


@routes.post(Right.PROPOSE)
def own_proposals(call: Call) -> list[Proposal]:
    """Your open proposals, and then the latest that were answered."""
    return call.corpus.proposals(by=call.actor, settled=True, limit=_OWN_PROPOSALS)
