"""`compdb revert`, for an operation on documents. What has changed again since is left alone."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from compdb.database.connection import Store
from compdb.errors import CompdbError
from compdb.ingest.counting.batches import Text
from compdb.ingest.counting.pipeline import count_texts
from compdb.ingest.documents import retention
from compdb.ingest.documents.editing import Edit
from compdb.ingest.lines import Line, pack_markup, split_again, with_markup
from compdb.ingest.planning.records import Names
from compdb.runtime.workers import start_workers
from compdb.suggest.storing import set_pairs

State = dict[str, Any]  # JSON from the view `document_states`; empty where there is no document


class _States(NamedTuple):
    """A document before an operation, after it, and now."""

    id: int
    before: State
    after: State
    now: State
    markup: bytes  # before


@dataclass
class RevertedDocuments:
    """What a revert did."""

    reverted: list[str] = field(default_factory=list)  # their paths
    left: list[tuple[str, str]] = field(default_factory=list)  # a path, and why


def revert_documents(store: Store, operation_id: int) -> RevertedDocuments:
    """Call this with the writer lock held, in the transaction of the revert's own operation."""
    retention.forget_expired(store)
    store.run("use_indexes_only")
    changes = store.rows("document_changes_of", operation=operation_id)
    if not changes:
        raise CompdbError(
            f"Nothing is kept of operation {operation_id}. What leaves the corpus is kept for "
            f"{retention.KEPT_DAYS} days, unless it is purged or a backup is restored. Ingest the "
            "files again, or use `compdb remove`."
        )
    revert = _Revert(store, operation_id)
    for id_, before, after, now, markup in changes:
        revert.consider(_States(id_, before or {}, after or {}, now or {}, markup))
    revert.carry_out()
    return revert.result


def _text(state: State) -> tuple[Any, ...]:
    return state["digest"], state["markup"], state["pairs"]


def _reverted_names(name: str, before: State, after: State, now: State) -> list[str]:
    """A list of names without the operation's changes to it, but with any later ones."""
    if now[name] == after[name]:
        return before[name]
    lost = [each for each in before[name] if each not in after[name] and each not in now[name]]
    return lost + [each for each in now[name] if each in before[name] or each not in after[name]]


class _Revert:
    """Decides document by document, and then changes them all."""

    def __init__(self, store: Store, operation: int) -> None:
        self._store, self._operation = store, operation
        self._edit = Edit(store, "revert")
        self._analyser = store.row("corpus").analyser
        self._leaving: list[int] = []
        self._returning: list[_States] = []
        self._names: list[Names] = []
        self._paths: dict[int, str] = {}
        self.result = RevertedDocuments()

    def consider(self, change: _States) -> None:
        before, after, now = change.before, change.after, change.now
        if not (before or after):
            return
        if not after:
            why = "it has been brought back" if now else self._bring_back(change)
        elif not now:
            why = "it has been removed since"
        elif _text(now) != _text(after) and (not before or _text(before) != _text(after)):
            why = "it has been revised since"
        else:
            why = self._change_back(change) if before else self._take_out(change)
        if why:
            self.result.left.append(((now or before or after)["path"], why))
        else:
            self.result.reverted.append((before or now)["path"])

    def _take_out(self, change: _States) -> str | None:
        if others := [each for each in change.now["labels"] if each not in change.after["labels"]]:
            return f"it has been ingested for {others[-1]} since"
        self._leaving.append(change.id)
        return None

    def _bring_back(self, change: _States) -> str | None:
        before = change.before
        for twin in self._store.rows("twins_since", path=before["path"], operation=self._operation):
            if _text(twin.state) == _text(before):
                now = twin.state
                if not (lost := [each for each in before["labels"] if each not in now["labels"]]):
                    return "it has been ingested again"
                self._names.append(
                    Names(now["id"], lost + now["labels"], now["former_paths"], now["links"])
                )
                return None
        self._returning.append(change)
        self._paths[change.id] = before["path"]
        return None

    def _change_back(self, change: _States) -> str | None:
        before, after, now = change.before, change.after, change.now
        labels, former_paths = (
            _reverted_names(name, before, after, now) for name in ("labels", "former_paths")
        )
        moves_back = before["path"] != after["path"] == now["path"]
        returns = _text(before) != _text(after)
        if (labels, former_paths) != (now["labels"], now["former_paths"]) or moves_back:
            links = (before if moves_back else now)["links"]
            self._names.append(Names(change.id, labels, former_paths, links))
        elif not returns:
            return "it has been changed since"
        if moves_back:
            self._paths[change.id] = before["path"]
        if returns:
            self._returning.append(change)
        return None

    def carry_out(self) -> None:
        store, edit = self._store, self._edit
        edit.remember([names.id for names in self._names])
        edit.rename(self._names)
        texts = {Text(partial(self._kept_lines, each)): each for each in self._returning}

        def restore(some: list[Text]) -> None:
            for text in some:
                text.content = self._restore(texts[text])

        with start_workers() as workers:
            count_texts(store, texts, workers, begin=restore)
        edit.delete(self._leaving)
        edit.settle()
        for id_, path in self._paths.items():
            store.run("restore_path", id=id_, path=path)
        if self._returning:
            store.run("plan_in_bulk")
            dates = [change.before["ingested_at"] for change in self._returning]
            store.run("backdate_ngrams", seen=min(dates))

    def _kept_lines(self, change: _States) -> Iterator[Line]:
        before = change.before
        kept = retention.kept_lines(self._store, self._operation, before["content_id"])
        lines = with_markup(kept, change.markup)
        is_outdated = before["analyser"] != self._analyser and not before["pretagged"]
        return split_again(lines, self._store.language) if is_outdated else lines

    def _restore(self, change: _States) -> int | None:
        """Gives the content that its lines must be stored under, if they are not stored."""
        store, edit, before = self._store, self._edit, change.before
        if change.now:
            edit.keep([change.id])
            edit.touch(change.now["content_id"])
        else:
            edit.added([change.id])
        is_outdated = before["analyser"] != self._analyser
        markup = pack_markup(self._kept_lines(change)) if is_outdated else change.markup
        digest = bytes.fromhex(before["digest"])
        [(content, is_new)] = edit.contents_for([(digest, markup, before["pretagged"])])
        store.run("restore_document", state=json.dumps(before), content=content, markup=markup)
        if before["pairs"] != change.now.get("pairs"):
            set_pairs(store, change.id, retention.kept_pairs(store, self._operation, change.id))
        return content if is_new else None
