"""Makes a glossary at DeepL equal to the dictionary's export."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from typing import Literal, NamedTuple

from compdb.database.connection import Store
from compdb.database.selection import Selection
from compdb.dictionary.exporting import EmptyGlossaryError, export
from compdb.dictionary.files import Skipped
from compdb.engines.deepl_account import DeepLAccount, Direction
from compdb.errors import UsageError
from compdb.text.languages.tags import base_language, language_pair, tag_parts

_LONGEST_TITLE = 200  # characters, which fit into the 1,024 bytes of a name at DeepL


class Difference(NamedTuple):
    """A term's translation at DeepL and in the export; None where that side lacks the term."""

    term: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class PushReport:
    """What a push did to one glossary or, in a dry run, would do."""

    language: str
    name: str
    glossary_id: str | None  # None until it is created
    action: Literal["created", "replaced", "unchanged"]
    entries: int
    differences: list[Difference]
    skipped: list[Skipped]


def push(
    store: Store,
    account: DeepLAccount,
    to: str | Sequence[str],
    source: str | None,
    selection: Selection,
    domain: str | None,
    *,
    dry_run: bool,
) -> list[PushReport]:
    """Each target language, and each choice of documents and domain, has its own glossary."""
    languages, source = language_pair(to, source, store.language)
    if not languages:
        raise UsageError("Name the glossary's target language with --to.")
    filters = [*sorted(map(str, selection.within)), *filter(None, [domain])]
    reports = []
    with _alone(store):
        for language in languages:
            glossary = _OurGlossary(store, account, source or store.language, language, filters)
            file, skipped = BytesIO(), []
            try:
                skipped = export(
                    store,
                    file,
                    selection=selection,
                    to=language,
                    source=source,
                    domain=domain,
                    format="deepl",
                ).skipped
            except EmptyGlossaryError:
                if not glossary.stored:  # one that exists must lose what is no longer allowed
                    raise
            entries = dict(line.split("\t") for line in file.getvalue().decode().splitlines())
            reports.append(glossary.make_equal(entries, skipped, dry_run=dry_run))
    return reports


@contextmanager
def _alone(store: Store) -> Iterator[None]:
    store.run("wait_for_push_lock")
    try:
        yield
    finally:
        if not store.connection.closed:
            store.run("release_push_lock")


class _OurGlossary:
    """It is known as ours by a mark in its name, which no other corpus can arrive at.

    An id would be lost with the answer to the request that created it, or by restoring an earlier
    backup. A backup that is restored under another name gets other marks.
    """

    def __init__(
        self, store: Store, account: DeepLAccount, source: str, language: str, filters: list[str]
    ) -> None:
        self._account, self._language = account, language
        self._direction = Direction(base_language(source), base_language(language))
        corpus, pair = store.address.corpus, list(map(_meaning, (source, language)))
        identity = json.dumps([store.value("corpus_id"), corpus, pair, filters])
        mark = f"[compdb {sha256(identity.encode()).hexdigest()[:12]}]"
        title = ", ".join([f"{corpus}: {source} to {language}", *filters])
        self._name = f"{title[:_LONGEST_TITLE]} {mark}"
        # A request that was sent again may have made two, and the engine may be using either.
        self.stored = [each for each in account.glossaries() if mark in each.name]

    def make_equal(
        self, entries: dict[str, str], skipped: list[Skipped], *, dry_run: bool
    ) -> PushReport:
        account, direction = self._account, self._direction
        held = {each.id: account.entries(each, direction) for each in self.stored}
        outdated = [id_ for id_ in held if held[id_] != entries]
        glossary_id = next(iter(held), None)
        if not dry_run:
            glossary_id = glossary_id or account.create(self._name, direction, entries)
            for id_ in outdated:
                account.replace(id_, direction, entries)
        before = held[outdated[0]] if outdated else entries if held else {}
        return PushReport(
            self._language,
            self.stored[0].name if held else self._name,
            glossary_id,
            "replaced" if outdated else "unchanged" if held else "created",
            len(entries),
            [
                Difference(term, before.get(term), entries.get(term))
                for term in sorted({*before, *entries})
                if before.get(term) != entries.get(term)
            ],
            skipped,
        )


def _meaning(tag: str) -> tuple[str, str, str]:
    """The same for `no` and `nb`. A language and its regions may each have their own words."""
    return tag_parts(tag)[:3]
