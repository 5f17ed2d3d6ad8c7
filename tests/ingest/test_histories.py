"""After any history, the corpus equals a fresh ingest of the files that it says it holds."""

import random
import re
import shutil
from contextlib import suppress
from hashlib import sha256
from itertools import count

import pytest

from compdb.database.connection import Store
from compdb.errors import CompdbError
from compdb.ingest import job
from compdb.ingest.counting import batches, stored_text
from compdb.ingest.documents import reverting
from compdb.runtime.workers import Workers
from tests.ingest.inputs import marks, memory, pairs
from tests.texts import counts, sentences

STEPS = 24
SEEN = "SELECT id, frequency, documents, first_seen FROM compdb_internal.ngrams ORDER BY id"


def tagged_by_hand(line):
    return "".join(
        f"{place}\t{word}\t{word.lower()}\t{'NOUN' if word.isalpha() else 'PUNCT'}"
        + "\t_" * 6
        + "\n"
        for place, word in enumerate(re.findall(r"\w+|\S", line), 1)
    )


def saved_as(suffix, lines):
    """Lines that start with # or hold a * are marked up in Markdown alone."""
    plain = [line.removeprefix("# ").replace("*", "") for line in lines]
    if suffix == ".tmx":
        return memory((line, f"Satz {len(line)} von {len(lines) // 8}.") for line in plain)
    if suffix == ".conllu":
        return "\n".join(map(tagged_by_hand, plain))
    return "\n\n".join(lines if suffix == ".md" else plain)


class History:
    """Each public method is one thing that a team may do. Texts share many n-grams."""

    def __init__(self, corpus, root, seed):
        self._corpus, self._root, self._chance = corpus, root, random.Random(seed)
        self._lines = {}  # of each file, by its bytes
        self._folders = 0

    def _files(self):
        return sorted(path for path in self._root.rglob("*") if path.is_file())

    def _any_file(self):
        return self._chance.choice(self._files())

    def _any_path(self):
        suffix = self._chance.choice([".md", ".md", ".txt", ".tmx", ".conllu"])
        name = self._chance.choice("ab") + suffix
        return self._chance.choice([self._root / "inbox", self._any_file().parent]) / name

    def _new_folder(self):
        self._folders += 1
        return self._root / (self._chance.choice(["v", "x" * self._folders]) + str(self._folders))

    def _sentences(self, count):
        return sentences(self._chance.randrange(40), count)

    def _save(self, path, lines):
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_text(saved_as(path.suffix, lines))
        self._lines[path.read_bytes()] = path.suffix, lines

    def _edit(self, path):
        lines = list(self._lines[path.read_bytes()][1])
        for _ in range(self._chance.randint(1, 3)):
            place = self._chance.randrange(len(lines))
            line = lines[place].removeprefix("# ").replace("*", "")
            words = line.split(" ")
            marked = " ".join([words[0], f"*{' '.join(words[1:5])}*", *words[5:]])
            lines[place : place + 1] = self._chance.choice(
                [[], [line, line], [f"# {line}"], [marked], [line, *self._sentences(2)]]
            )
        self._save(path, lines)

    def _ingest(self, path, **options):
        label = self._chance.choice([None, None, "job 1", "job 2"])
        self._corpus.ingest(path, label=label, jobs=1, **options)

    def _any_doc(self):
        row = self._chance.choice(self._corpus.documents())
        return self._chance.choice([row["id"], row["path"], *row["labels"]])

    def start(self):
        self._save(self._root / "inbox/a.md", self._sentences(40))
        self._ingest(self._root)

    def add(self):
        self._save(path := self._any_path(), self._sentences(self._chance.choice([12, 40])))
        self._ingest(path, replace=self._chance.random() < 0.3)

    def revise(self):
        for _ in range(self._chance.randint(1, 3)):
            self._edit(self._any_file())
        self._ingest(self._root)

    def export(self):
        self._save(self._any_path(), self._lines[self._any_file().read_bytes()][1])
        if self._chance.random() < 0.5:
            self._edit(self._any_file())
        self._ingest(self._root)

    def change_much(self):
        """All in one ingest, which is cut short at some statement that writes, and run again."""
        for path in self._files():
            if self._chance.random() < 0.3:
                self._save(self._any_path(), self._lines[path.read_bytes()][1])
            self._edit(path)
        for lines in (["?!"], self._sentences(5), self._sentences(90)):
            self._save(self._any_path(), [*lines, "--", "(1)", "..."])
        copy, copies, fatal = Store.copy, count(), self._chance.randrange(40)

        def copy_or_fail(*arguments):
            copy(*arguments)
            if next(copies) == fatal:
                raise InterruptedError

        with pytest.MonkeyPatch.context() as patch, suppress(InterruptedError):
            patch.setattr(Store, "copy", copy_or_fail)
            self._ingest(self._root)
        seen = self._corpus.sql(SEEN)
        assert self._corpus.verify().ok
        assert self._corpus.sql(SEEN) == seen
        self._ingest(self._root)

    def move(self):
        self._ingest(self._any_file().parent.rename(self._new_folder()))

    def deliver(self):
        old = self._any_file().parent
        self._ingest(old)
        new = shutil.copytree(old, self._new_folder())
        self._edit(min(new.iterdir()))
        self._ingest(new, replaces=old)
        shutil.rmtree(old)

    def prune(self):
        if len(self._files()) > 1:
            self._any_file().unlink()
        self._ingest(self._root, prune=True)
        assert [row["path"] for row in self._corpus.documents()] == sorted(map(str, self._files()))

    def remove(self):
        if self._corpus.documents():
            self._corpus.remove(self._any_doc(), purge=self._chance.random() < 0.25)

    def revert(self):
        with suppress(CompdbError):  # nothing is kept of a purge
            self._corpus.revert(self._chance.choice(self._corpus.history(limit=6))["id"])

    def copy_out(self, folder):
        files = {sha256(data).digest(): (data, kind) for data, (kind, _) in self._lines.items()}
        for row in self._corpus.sql("SELECT id, file_digest FROM compdb_internal.documents"):
            data, suffix = files[row["file_digest"]]
            (folder / f"{row['id']}{suffix}").write_bytes(data)


def contents(corpus):
    words = corpus.sql("SELECT words FROM compdb_internal.contents ORDER BY 1")
    return counts(corpus), marks(corpus), pairs(corpus), words


@pytest.mark.parametrize("seed", range(3))
def test_any_history_equals_a_fresh_ingest(corpus, clone, tmp_path_factory, monkeypatch, seed):
    if seed % 3:  # so that texts span batches, rounds and pages
        monkeypatch.setattr(batches, "BATCH_WORDS", 100)
        monkeypatch.setattr(stored_text, "_PAGE_SENTENCES", 15)
        monkeypatch.setattr(reverting, "start_workers", Workers)
    if seed % 3 == 2:  # any but `HERE` get several lanes, and these need no process
        monkeypatch.setattr(job, "start_workers", lambda *_: Workers())
    history, chance = History(corpus, tmp_path_factory.mktemp("share"), seed), random.Random(seed)
    history.start()
    kinds = ["add", "revise", "revise", "export", "move", "deliver", "prune", "remove", "revert"]
    for step in range(1, STEPS + 1):
        before, (last,) = (corpus.documents(), contents(corpus)), corpus.history(limit=1)
        getattr(history, "change_much" if step % 12 == 6 else chance.choice(kinds))()
        done = [each for each in corpus.history(limit=3) if each["id"] > last["id"]]
        if len(done) == 1 and done[0]["kind"] != "purge" and chance.random() < 0.3:
            corpus.revert(done[0]["id"])
            assert (corpus.documents(), contents(corpus)) == before
        if step % 12 == 0:
            history.copy_out(folder := tmp_path_factory.mktemp("stored"))
            with clone() as fresh:
                fresh.ingest(folder, jobs=1)
                assert contents(corpus) == contents(fresh)
    assert corpus.verify().ok
