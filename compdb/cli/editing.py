"""The commands that show and edit one dictionary entry."""

from typing import Annotated, Any

import typer

from compdb.cli.deciding import Name
from compdb.cli.framework import Call, command, group
from compdb.cli.importing import dictionary
from compdb.cli.output import note, print_fields, print_json
from compdb.errors import UsageError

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
    """Show an entry whole: its decision, senses, fields and translations."""
    _print_entry(call, call.corpus.entry(term))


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
    from compdb.dictionary.deciding import find_entry

    store = call.corpus.store()
    entry = call.corpus.entry(term) if delete else find_entry(store, term)
    if entry and not delete:
        sense = _chosen_sense(entry, sense)
    use = None if delete else usage
    call.corpus.set_translation(term, language, translation, use, by=by, sense=sense)
    edited = find_entry(store, term)
    _print_entry(call, edited)
    if edited == entry:
        note("Nothing was changed.")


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
    entry = call.corpus.entry(term)
    changes = _given(term=spelling, status=status, note=remark)
    values = _given(
        part_of_speech=part_of_speech,
        domain=domain,
        definition=definition,
        acronym=acronym,
        long_form=long_form,
        do_not_translate=do_not_translate,
    )
    if values or fields or delete_sense:
        number = _chosen_sense(entry, sense)
        senses = {each["sense"]: each for each in entry["senses"]}
        old = senses.pop(number, {"sense": number, "fields": {}})
        new = old | values | {"fields": old["fields"] | dict(map(_field, fields or []))}
        changes["senses"] = [*senses.values(), *[new] * (not delete_sense)]
    if not changes:
        raise UsageError("Say what to change, such as --domain TEXT. --help lists it all.")
    _print_entry(call, call.corpus.edit_entry(entry["term"], changes, by=by, seen=entry))


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _field(typed: str) -> tuple[str, str]:
    name, sign, text = typed.partition("=")
    if not (name.strip() and sign):
        raise UsageError(f"--field takes a name and a text, as in client=Acme, not '{typed}'.")
    return name.strip(), text.strip()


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
