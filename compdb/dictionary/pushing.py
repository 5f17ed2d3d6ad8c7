"""Makes a glossary at DeepL equal to the dictionary's export."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, NamedTuple

from compdb.dictionary.files import Skipped
from compdb.engines.deepl_account import DeepLAccount, Direction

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


@dataclass(frozen=True)
class WantedGlossary:
    """What one glossary at DeepL should hold."""

    source: str
    language: str
    selection: Sequence[str]  # the filters, in words; each choice of them has its own glossary
    entries: Mapping[str, str]
    skipped: list[Skipped]


def push(
    account: DeepLAccount, corpus: str, corpus_id: str, wanted: WantedGlossary, *, dry_run: bool
) -> PushReport:
    """A glossary is known as ours by a mark in its name, which no other corpus can arrive at.

    An id would be lost with the answer to the request that created it, or by restoring an earlier
    backup. A backup that is restored under another name gets other marks.
    """
    title = ", ".join([f"{corpus}: {wanted.source} to {wanted.language}", *wanted.selection])
    mark = f"[compdb {sha256(f'{corpus_id} {title}'.encode()).hexdigest()[:12]}]"
    direction = Direction(*(tag.partition("-")[0] for tag in (wanted.source, wanted.language)))
    # A request that was sent again may have made two, and the engine may be using either.
    ours = [each for each in account.glossaries() if mark in each.name]
    outdated = {
        each.id: held
        for each in ours
        if (held := account.entries(each, direction)) != wanted.entries
    }
    name = ours[0].name if ours else f"{title[:_LONGEST_TITLE]} {mark}"
    glossary_id = ours[0].id if ours else None
    is_new = not ours and bool(wanted.entries)
    if not dry_run:
        if is_new:
            glossary_id = account.create(name, direction, wanted.entries)
        for each in outdated:
            account.replace(each, direction, wanted.entries)
    before = next(iter(outdated.values()), wanted.entries if ours else {})
    return PushReport(
        wanted.language,
        name,
        glossary_id,
        "created" if is_new else "replaced" if outdated else "unchanged",
        len(wanted.entries),
        [
            Difference(term, before.get(term), wanted.entries.get(term))
            for term in sorted({*before, *wanted.entries})
            if before.get(term) != wanted.entries.get(term)
        ],
        wanted.skipped,
    )
