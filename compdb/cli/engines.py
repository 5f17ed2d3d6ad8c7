"""The commands that allow a corpus to use outside engines, and the options that name one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from compdb.cli.framework import Call, command, group
from compdb.cli.output import counted, note, print_json, say, show

if TYPE_CHECKING:
    from compdb.engines.asking import EngineReport

app = group("")
engine = group("Allow this corpus to use a language model or DeepL.")
app.add_typer(engine, name="engine")

Name = Annotated[str, typer.Argument(metavar="NAME", help="Your name for the engine.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Say what would be sent to the engine, and stop.")
]


def say_what_would_be_sent(reports: Sequence["EngineReport"]) -> None:
    lines = [f"Would send {report.describe()}." for report in reports if report.questions]
    print("\n".join(lines) or "Nothing would be sent: there is nothing new to ask.")


@command(engine)
def add(
    call: Call,
    name: Name,
    url: Annotated[
        str, typer.Option("--url", metavar="URL", help="Such as http://localhost:11434/v1.")
    ],
    model: Annotated[
        str | None, typer.Option("--model", metavar="MODEL", help="As the server calls it.")
    ] = None,
    key_env: Annotated[
        str | None,
        typer.Option(metavar="VARIABLE", help="The environment variable that will hold the key."),
    ] = None,
    api: Annotated[
        Literal["openai", "deepl"] | None,
        typer.Option(help="Default: deepl for DeepL's hosts, else openai."),
    ] = None,
    parallel: Annotated[int, typer.Option(metavar="N", help="Requests at once.")] = 4,
    allow_http: Annotated[
        bool, typer.Option("--allow-http", help="Allow plain HTTP to another machine.")
    ] = False,
) -> None:
    """Allow this corpus to use an engine. It is asked only where --engine names it."""
    added = call.corpus.add_engine(
        name, url, model, key_env, api=api, parallel=parallel, allow_http=allow_http
    )
    if call.json:
        print_json(added)
    else:
        say(f"With --engine {name}, suggest, rescore and repair now send text to {added.host}.")


@command(engine, "list")
def list_engines(call: Call) -> None:
    """List the engines that this corpus may use."""
    engines = call.corpus.engines()
    show(call, [each._asdict() for each in engines])
    if not engines and not call.json:
        note("This corpus may use no engine. `compdb engine add --help` says how to allow one.")


@command(engine)
def remove(
    call: Call,
    name: Name,
    forget: Annotated[
        bool, typer.Option("--forget", help="Also erase its suggestions, opinions and repairs.")
    ] = False,
) -> None:
    """Stop using an engine. Its stored answers stay in use, unless --forget."""
    erased = call.corpus.remove_engine(name, forget=forget)
    if call.json:
        print_json({"name": name, "erased": erased})
    else:
        say(f"Removed {name}" + (f", with {counted(erased, 'answer')}." if forget else "."))
