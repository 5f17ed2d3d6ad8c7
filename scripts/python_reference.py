"""The text of docs/python.md, from the signatures and docstrings of the stable API."""

import inspect
from collections.abc import Callable

from compdb import Corpus, Glossary

# Any other method of `Corpus` serves the page or the commands, and may change.
_METHODS = {
    "Documents": "ingest watch documents remove rebuild verify",
    "Candidates": "rescore top lookup contexts explain evaluate config",
    "The dictionary": "accept reject decide undo split entry edit_entry set_translation "
    "import_dictionary conflicts settle follow unfollow history revert",
    "Approval": "require_approval waiting settle_waiting propose proposals accept_proposal "
    "decline_proposal",
    "Translations": "suggest adopt import_suggestions corrections inconsistencies",
    "Exports and checks": "export push glossary current_glossary check dismiss",
    "Engines": "add_engine engines remove_engine repair",
    "Queries": "status sql",
}
_INTRODUCTION = """\
The commands are a thin layer over `compdb.Corpus`, whose arguments are named like
[their options](commands.md). `--in`, `--not-in`, `--from`, `--kind` and `--translation` are
`within`, `not_within`, `source`, `kinds` and `translations`. Rows are dictionaries, and expected
failures raise `compdb.CompdbError`. Use a `Corpus` from one thread.

```python
from compdb import Corpus

with Corpus() as corpus:  # or Corpus(url, name)
    report = corpus.ingest("examples/manual.md", label="job-17")
    corpus.rescore()
    corpus.accept("defrost cycle", note="see the service chapter")
    corpus.set_translation("defrost cycle", "de", "Abtauzyklus")
    rows = corpus.top(20, within="job-17")
```
"""


def _described(method: Callable[..., object]) -> str:
    """The arguments' names alone. `help` shows their types and defaults."""
    _, *parameters = inspect.signature(method).parameters.values()
    bare = [each.replace(annotation=each.empty, default=each.empty) for each in parameters]
    about = " ".join((inspect.getdoc(method) or "").split())
    return f"- `{method.__name__}{inspect.Signature(bare)}`: {about}".removesuffix(": ")


def python_reference(heading: str) -> str:
    lines = [heading, _INTRODUCTION]
    for topic, names in _METHODS.items():
        lines += [f"## {topic}", "", *(_described(getattr(Corpus, n)) for n in names.split()), ""]
    lines += ["## Glossary", "", inspect.getdoc(Glossary) or "", ""]
    lines += (_described(getattr(Glossary, name)) for name in ("match", "check", "check_all"))
    return "\n".join([*lines, ""])
