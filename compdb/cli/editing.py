"""The commands that show and edit one dictionary entry."""

from typing import Annotated, Any, cast

import typer

from compdb.cli.deciding import Name
from compdb.cli.framework import Call, command, group
from compdb.cli.importing import dictionary
from compdb.cli.output import note, print_fields, print_json
from compdb.errors import NotFoundError, UsageError

app = group("")

Term = Annotated[str, typer.Argument(metavar="TERM", help='In quotes: "dialog box".')]
Sense = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=1000, help="Which sense; a new number adds one."),
]


def _text(help: str, *names: str) -> Any:
    return typer.Option(*names, metavar="TEXT", help=help)


@command(dictionary)
def show(call: Call, term: Term) -> None:
    """Show an entry whole: its decision, senses, fields and translations.

    TERM may also be one of its translations.
    """
    entry, others = _found(call, term), []
    if not entry and (rows := call.corpus.terms_translated_as(term)):
        term, *others = dict.fromkeys(row["term"] for row in rows)
    _print_entry(call, entry or call.corpus.entry(term))
    if call.corpus.conflicts(term):
        note("It has an open conflict. See `compdb dictionary conflicts`.")
    if others:
        note(f"It is also a translation of {', '.join(map(repr, others))}.")


@command(dictionary)
def translate(
    call: Call,
    term: Term,
    language: Annotated[str, typer.Argument(metavar="LANGUAGE", help="Such as de or pt-BR.")],
    translation: Annotated[str, typer.Argument(metavar="TRANSLATION", help="In quotes.")],
    usage: Annotated[str, typer.Option(help="preferred, admitted or forbidden.")] = "preferred",
    delete: Annotated[bool, typer.Option("--delete", help="Delete the translation.")] = False,
    sense: Sense = None,
    by: Name = None,
) -> None:
    """Add a translation, change its usage or delete it. A term with no entry is accepted."""
    entry = call.corpus.entry(term) if delete else _found(call, term)
    if entry and not delete:
        sense = _chosen_sense(entry, sense)
    use = None if delete else usage
    conflicts = call.corpus.conflicts(term) if entry else []
    call.corpus.set_translation(term, language, translation, use, by=by, sense=sense)
    edited = _found(call, term)
    _print_entry(call, edited)
    if edited == entry:
        is_settled = conflicts and call.corpus.conflicts(term) != conflicts
        note("That settled a conflict." if is_settled else "Nothing was changed.")


@command(dictionary)
def edit(
    call: Call,
    term: Term,
    spelling: Annotated[str | None, _text("Spell the term so.")] = None,
    status: Annotated[str | None, _text("accepted, rejected, deferred or undecided.")] = None,
    remark: Annotated[str | None, _text("A remark on the entry.", "--note")] = None,
    sense: Sense = None,
    part_of_speech: Annotated[str | None, _text("Such as noun.")] = None,
    domain: Annotated[str | None, _text("Its subject field.")] = None,
    definition: Annotated[str | None, _text("What it means.")] = None,
    acronym: Annotated[str | None, _text("The term's short form.")] = None,
    long_form: Annotated[str | None, _text("What an acronym stands for.")] = None,
    do_not_translate: Annotated[
        bool | None,
        typer.Option("--do-not-translate/--translate", help="Whether it stays as it is."),
    ] = None,
    fields: Annotated[
        list[str] | None, typer.Option("--field", metavar="NAME=TEXT", help="Any other field.")
    ] = None,
    delete_sense: Annotated[
        bool, typer.Option("--delete-sense", help="Delete the sense, with its translations.")
    ] = False,
    by: Name = None,
) -> None:
    """Change an entry's spelling, note or fields. An empty text deletes a note or field."""
    from compdb.dictionary import intents

    entry = call.corpus.entry(term)
    is_of_noun = term[0].isupper() and entry["term"][0].islower()
    if is_of_noun and (part_of_speech or "").lower() == "command":
        declared = {"status": "accepted", "senses": [{"part_of_speech": part_of_speech}]}
        entry = call.corpus.edit_entry(term, declared, by=by) or entry
    given: dict[str, Any] = {
        "part_of_speech": part_of_speech,
        "domain": domain,
        "definition": definition,
        "acronym": acronym,
        "long_form": long_form,
        "do_not_translate": do_not_translate,
    } | dict(map(_field, fields or []))
    wanted: list[intents.Intent] = [
        intents.SetField(_chosen_sense(entry, sense), name, value)
        for name, value in given.items()
        if value is not None
    ]
    if delete_sense:
        wanted.append(intents.DeleteSense(_chosen_sense(entry, sense)))
    if spelling is not None:
        wanted.append(intents.Respell(spelling))
    if remark is not None:
        wanted.append(intents.SetNote(remark))
    if status is not None and status != entry["status"]:
        verdict = cast(intents.Verdict, status)  # SQL refuses an unknown one
        wanted.append(intents.Clear() if status == "undecided" else intents.Decide(verdict))
    if not wanted and status is None:
        raise UsageError("Say what to change, such as --domain TEXT. --help lists it all.")
    name = intents.Name(entry["term"], entry=entry["id"])
    call.corpus.apply(intents.Step([intents.Edit(name, wanted)]), by=by)
    _print_entry(call, _found(call, spelling or entry["term"]))


def _found(call: Call, term: str) -> dict[str, Any] | None:
    try:
        return call.corpus.entry(term)
    except NotFoundError:
        return None


def _field(typed: str) -> tuple[str, str]:
    name, sign, text = typed.partition("=")
    if not (name.strip() and sign):
        raise UsageError(f"--field takes a name and a text, as in client=Acme, not '{typed}'.")
    return f"fields.{name.strip()}", text.strip()


def _chosen_sense(entry: dict[str, Any], number: int | None) -> int:
    numbers = [sense["sense"] for sense in entry["senses"]]
    if number is None and len(numbers) > 1:
        raise UsageError(
            f"'{entry['term']}' has the senses {', '.join(map(str, numbers))}. Choose one with "
            "--sense."
        )
    return number or numbers[0]


def _print_entry(call: Call, entry: dict[str, Any] | None) -> None:
    if call.json:
        print_json(entry)
    elif entry is None:
        print("Nothing is left of the entry.")
    else:
        names = ("term", "status", "source", "decided_by", "note", "noted_by", "stands_alone")
        print_fields({name: entry[name] for name in names if entry[name]})
        for sense in entry["senses"]:
            _print_sense(sense, is_alone=len(entry["senses"]) == 1)


def _print_sense(sense: dict[str, Any], *, is_alone: bool) -> None:
    hidden = {"fields", "translations", "concept", "sense"}
    lines = {} if is_alone else {"sense": sense["sense"]}
    lines |= {name: value for name, value in sense.items() if value and name not in hidden}
    lines |= {f"{name}:": value for name, value in sense["fields"].items()}
    for each in sense["translations"]:
        label = f"{each['language']} {each['usage']}"
        lines[label] = "; ".join(filter(None, [lines.get(label), each["translation"]]))
    if lines:
        print()
        print_fields(lines)
