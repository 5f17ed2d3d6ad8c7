"""A message gives its cure in the terms of the interface that shows it."""

from pathlib import Path

import pytest

from compdb.notices import Rewording

FOLDER = Path("/tmp/incoming/source")
CURES = {"--to": "type it in the field", "compdb rescore": ""}


@pytest.mark.parametrize(
    ("message", "on_the_page", "in_a_report"),
    [
        (
            "It names no language. Give --to LANGUAGE.",
            "It names no language. Type it in the field.",
            "It names no language.",
        ),
        (
            "a.po: it has two languages; choose with --to. Nothing was read",
            "a.po: it has two languages; type it in the field. Nothing was read",
            "a.po: it has two languages. Nothing was read",
        ),
        ("No. `compdb x --to a` does. Give --to.", "No. Type it in the field.", "No."),
        ("It is stale. Run `compdb rescore --full`.", "It is stale.", "It is stale."),
        ("It exists. Give --force, or --total.", "It exists.", "It exists."),
        (
            "It is a termbase. To add it: `compdb dictionary import 'a. b.tbx'`",
            "It is a termbase. TO ADD IT: `COMPDB DICTIONARY IMPORT 'A. B.TBX'`",
            "It is a termbase",
        ),
    ],
)
def test_only_the_cure_is_replaced_or_dropped(message, on_the_page, in_a_report):
    assert Rewording([], CURES, str.upper)(message) == on_the_page
    assert Rewording()(message) == in_a_report


@pytest.mark.parametrize(
    "message",
    [
        "",
        "--to is no term: it has no word in it.",
        "Not saved. Most segments have “use --to. Then --force”, so look again.",
        "Two reasons:\n  heat sink: it has no translation\n  a--b: version 1.2 is old.\n",
    ],
)
def test_the_cause_and_users_text_stay(message):
    assert Rewording([], CURES)(message) == message


def test_files_are_named_as_they_were_dropped():
    message = f"{FOLDER / 'book' / 'a.txt'} is not in {FOLDER}."
    assert Rewording([FOLDER])(message) == f"{Path('book/a.txt')} is not in the dropped files."
