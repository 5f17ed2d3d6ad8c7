"""The command that tells an MT engine which entries apply to a text."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from compdb.cli.checking import From
from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_table
from compdb.cli.streaming import answer_lines, pair_in
from compdb.errors import UsageError

app = group("")

_COLUMNS = ["term", "start", "end", "translation", "admitted", "forbidden"]


class Format(StrEnum):
    """What `match` writes for a text."""

    JSON = "json"
    PROMPT = "prompt"
    TAGS = "tags"


@command(app)
def match(
    call: Call,
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help="Default: each line of standard input.")
    ] = None,
    to: Annotated[
        str | None, typer.Option("--to", metavar="LANGUAGE", help="The target language.")
    ] = None,
    source: From = None,
    format_: Annotated[
        Format | None,
        typer.Option(
            "--format", help="A block for a language model's prompt, or the text with tags."
        ),
    ] = None,
    template: Annotated[
        str | None,
        typer.Option(
            "--template",
            metavar="TEMPLATE",
            help="For tags: opus-cat (default), or text with {source}, {term} and {translation}.",
        ),
    ] = None,
    target: Annotated[
        str | None,
        typer.Option(
            "--target", metavar="TEXT", help="Only the terms that this translation of TEXT uses."
        ),
    ] = None,
    pairs: Annotated[
        bool,
        typer.Option(
            "--pairs", help="The same for standard input: JSON lines with source and target."
        ),
    ] = False,
) -> None:
    """List the dictionary's terms in a text, with their translations.

    Without TEXT, each line of standard input gets one line at once. Exits with 1 if a line was bad.
    """
    from msgspec.json import encode

    from compdb.dictionary.glossary.matches import prompt, tagged, template_named

    is_stream = text in (None, "-")
    if (target is not None and is_stream) or (pairs and not is_stream):
        raise UsageError("Give TEXT with --target, or --pairs with JSON lines on standard input.")
    if template and format_ not in (None, Format.TAGS):
        raise UsageError("A template is only for tags. Give --format tags.")
    is_tags, is_prompt = bool(template) or format_ is Format.TAGS, format_ is Format.PROMPT
    pattern = template_named(template or "opus-cat")
    glossary = call.corpus.current_glossary(to or ",".join(call.project.to or ()), source)

    def answer(text: str, target: str | None = None) -> bytes:
        terms = glossary().match(text, target)
        if is_tags:
            # A source from JSON may hold line ends, which would put the answers out of step.
            line = tagged(text, terms, pattern)
            if call.json:
                return encode({"text": text, "tagged": line})
            return (" ".join(line.splitlines()) if pairs else line).encode()
        if is_prompt and (is_stream or call.json):
            return encode({"text": text, "prompt": prompt(terms)})
        return prompt(terms).encode() if is_prompt else encode({"text": text, "terms": terms})

    if pairs:
        bad = answer_lines(pair_in, lambda lines: [answer(*pair[:2]) for pair in lines.values()])
        raise typer.Exit(int(bad > 0))
    if text is None or is_stream:
        bad = answer_lines(str, lambda lines: map(answer, lines.values()))
        raise typer.Exit(int(bad > 0))
    if any("\ud800" <= character <= "\udfff" for character in text + pattern):
        raise UsageError("The text is not valid Unicode. Type it again.")
    if format_ or template or call.json or not sys.stdout.isatty():
        print(answer(text, target).decode())
    elif terms := glossary().match(text, target):
        rows = [{name: getattr(term, name) for name in _COLUMNS} for term in terms]
        print_table(
            [row | {name: list(row[name]) for name in _COLUMNS[-2:]} for row in rows], _COLUMNS
        )
    else:
        note("None of the dictionary's terms occurs in this text.")
