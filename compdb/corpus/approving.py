"""The methods of `Corpus` for a team: approval, proposals, and the translators' search."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected
from compdb.dictionary.operations import author

if TYPE_CHECKING:
    from compdb.dictionary.approval import Verdict, Version, WaitingChange, WaitingCounts
    from compdb.dictionary.files.records import Usage
    from compdb.dictionary.intents import Parts
    from compdb.dictionary.looking_up import FoundEntry
    from compdb.dictionary.proposals import Proposal


class Approving(Connected):
    """Makes changes wait for an approver, and translators' proposals for a reviewer."""

    def require_approval(self, is_required: bool = True, *, by: str | None = None) -> None:
        """From now on, engines get a change only once it is approved. Needs the owner's login."""
        from compdb.dictionary.approval import require_approval

        self.store().require("owner")
        require_approval(self.store(), is_required, by)

    def waiting_counts(self) -> WaitingCounts:
        """Whether changes need approval, and how many changes and proposals wait."""
        from compdb.dictionary.approval import waiting_counts

        return waiting_counts(self.store())

    def waiting(
        self,
        terms: Iterable[str] | None = None,
        *,
        returned: bool | None = None,
        limit: int | None = None,
    ) -> list[WaitingChange]:
        """The changes that are not approved yet, the oldest first."""
        from compdb.dictionary.approval import waiting_changes

        return waiting_changes(
            self.store(), [terms] if isinstance(terms, str) else terms, returned, limit
        )

    def settle_waiting(
        self,
        changes: Sequence[Version],
        verdict: Verdict,
        comment: str | None = None,
        *,
        by: str | None = None,
    ) -> list[Version]:
        """`approve`, `return`, `resubmit` or `withdraw` some changes that `waiting` gave.

        Gives those left alone, since they were changed again. The first two need the owner's login.
        """
        from compdb.dictionary.approval import settle

        store = self._for_deciding()
        store.require("editor" if verdict in ("resubmit", "withdraw") else "owner")
        return settle(store, changes, verdict, comment, author(store, by))

    def propose(
        self,
        term: str,
        language: str | None = None,
        translation: str | None = None,
        *,
        comment: str | None = None,
        by: str | None = None,
    ) -> Proposal:
        """Propose a term, or a translation of one. It waits for a reviewer."""
        from compdb.dictionary.proposals import propose

        store = self._for_deciding()
        return propose(store, term, language, translation, comment, author(store, by))

    def proposals(
        self, *, by: str | None = None, settled: bool = False, limit: int | None = None
    ) -> list[Proposal]:
        """The open proposals, of everyone or `by` one person; with `settled`, the others too."""
        from compdb.dictionary.proposals import list_proposals

        return list_proposals(self.store(), by=by, settled=settled, limit=limit)

    def accept_proposal(
        self,
        number: int,
        usage: Usage = "preferred",
        *,
        answer: str | None = None,
        seen: Parts | None = None,
        by: str | None = None,
    ) -> Proposal:
        """Accept its term, and add its translation with this usage.

        `seen` is as in an `Edit`. Without it, a rejection or a ban is never overruled.
        """
        from compdb.dictionary.proposals import accept

        store = self._for_deciding()
        return accept(store, number, usage, answer, seen, author(store, by))

    def decline_proposal(
        self, number: int, *, answer: str | None = None, by: str | None = None
    ) -> Proposal:
        """Decline a proposal. The translator sees the `answer`."""
        from compdb.dictionary.proposals import decline

        store = self._for_deciding()
        return decline(store, number, answer, author(store, by))

    def search_dictionary(
        self, text: str, language: str | None = None, *, limit: int = 30
    ) -> list[FoundEntry]:
        """The approved entries that have these words in one language, or in any."""
        from compdb.dictionary.looking_up import search_dictionary

        return search_dictionary(self.store(), text, language, limit)

    def dictionary_languages(self) -> list[str]:
        """The corpus's own language, and then those of the approved translations."""
        return [self.store().language, *self.store().value("approved_languages")]
