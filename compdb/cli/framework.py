"""What all commands share: the options that pick a corpus, and questions to the user."""

import inspect
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from glob import glob
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import typer

from compdb.cli.project_file import Project, find_project
from compdb.errors import CompdbError, UsageError
from compdb.notices import log

if TYPE_CHECKING:
    from compdb.corpus import Corpus

Db = Annotated[
    str | None,
    typer.Option("--db", metavar="URL", help="A database on your own server. Default: COMPDB_URL."),
]
CorpusName = Annotated[
    str | None,
    typer.Option("--corpus", metavar="NAME", help="The corpus to use. Default: COMPDB_CORPUS."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Quiet = Annotated[
    bool, typer.Option("--quiet", "-q", help="Print no progress, hints or summaries.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


@dataclass
class Call:
    """The shared options of one invocation. They may stand before or after the command's name."""

    db: str | None = None
    name: str | None = None
    json: bool = False
    quiet: bool = False
    project: Project = field(default_factory=Project)
    # The one that is running. Messages name its corpus in the commands that they advise.
    current: ClassVar["Call | None"] = None

    @cached_property
    def corpus(self) -> "Corpus":
        from compdb.corpus import Corpus

        return Corpus(self.db, self.name)

    def use_project_file(self) -> None:
        """Take the defaults of compdb.toml, or none of them if another corpus was chosen."""
        project = find_project()
        chosen = os.environ.get("COMPDB_CORPUS") or None if self.name is None else self.name
        if chosen is None or project.corpus in (None, chosen):
            self.project = project
            self.name = project.corpus if chosen is None else self.name
        elif self.name is None:
            log.warning("COMPDB_CORPUS names another corpus, so %s is not used.", project.path)

    def close(self) -> None:
        if "corpus" in vars(self):
            self.corpus.close()

    def advise(self, text: str) -> str:
        from compdb.database.postgres import locate

        try:
            return locate(self.db, self.name).advise(text)
        except UsageError:  # the text is about that very option
            return text


def group(help: str) -> typer.Typer:
    # Plain help: Rich would double the time that `compdb --help` takes.
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def command(
    app: typer.Typer, name: str | None = None, **settings: Any
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a function whose first parameter is the `Call`, and give it the shared options."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        def run(
            *,
            context: typer.Context,
            db: Db = None,
            corpus: CorpusName = None,
            json: Json = False,
            quiet: Quiet = False,
            **own: Any,
        ) -> None:
            before = context.find_root().obj or Call()
            # An empty value, as from an unset variable, must not stand for the default corpus.
            call = Call(
                before.db if db is None else db,
                before.name if corpus is None else corpus,
                json or before.json,
                quiet or before.quiet,
            )
            Call.current = call
            call.use_project_file()
            if sys.platform == "win32" and own.get("paths"):
                own["paths"] = with_wildcards_expanded(own["paths"])
            try:
                function(call, **own)
            finally:
                call.close()

        _, *own = inspect.signature(function).parameters.values()
        *shared, _ = inspect.signature(run).parameters.values()
        run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {item.name: item.annotation for item in [*own, *shared]}
        help = inspect.getdoc(function) or ""
        # Given outright, the summary is wrapped in the list of commands, and not cut short.
        summary = re.split(r"(?<=\.)\s", help)[0]
        app.command(name or function.__name__, help=help, short_help=summary, **settings)(run)
        return function

    return register


def with_wildcards_expanded(paths: list[Any]) -> list[Any]:
    """What a shell does elsewhere. No Windows file has * or ? in its name, but one may have [."""
    expanded = []
    for path in paths:
        pattern = os.path.expanduser(path).replace("[", "[[]")  # noqa: PTH111
        expanded += sorted(map(type(path), glob(pattern, recursive=True))) or [path]  # noqa: PTH207
    return expanded


def confirm(question: str, yes: bool) -> None:
    """Return only if the user agrees to something that cannot be undone."""
    if yes:
        return
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer.endswith("\n"):
        print(file=sys.stderr)
    if answer.strip().lower() not in ("y", "yes"):
        raise CompdbError("Nothing was deleted. To go ahead without being asked, add --yes.")
