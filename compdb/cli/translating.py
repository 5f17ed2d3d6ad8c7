"""The commands that show terms in their sentences and translations."""

from typing import TYPE_CHECKING

from compdb.cli import options
from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_json, printable

if TYPE_CHECKING:
    pass

app = group("")

_SENTENCE_REACH = 110  # characters on either side of a match


@command(app)
def contexts(call: Call, term: options.Term, n: options.Count = 20) -> None:
    """Show a term's sentences, with their documents."""
    rows = call.corpus.contexts(" ".join(term), n)
    if call.json:
        print_json(rows)
        return
    if not rows:
        note("It is in the dictionary, but in no document.")
    for path in dict.fromkeys(row["path"] for row in rows):
        print(printable(path))
        for _, before, match, after in (row.values() for row in rows if row["path"] == path):
            before = before if len(before) <= _SENTENCE_REACH else "…" + before[-_SENTENCE_REACH:]
            after = after if len(after) <= _SENTENCE_REACH else after[:_SENTENCE_REACH] + "…"
            print(printable(f"  {before}[{match}]{after}"))
