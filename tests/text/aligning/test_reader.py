import random

import pytest
from openpyxl import Workbook

from compdb.text.aligning.matching import by_order
from compdb.text.reading.blocks import Block, Target

PAIRS = [
    ("Safety", "Sicherheit"),
    (
        "Before you open the housing, switch off the pump and wait until it has cooled down.",
        "Bevor Sie das Gehäuse öffnen, schalten Sie die Pumpe aus und warten, bis sie kalt ist.",
    ),
    ("Wear gloves.", "Tragen Sie Handschuhe."),
    (
        "Tighten the 4 bolts (M8) to 25 Nm. Check them again after 100 hours.",
        "Ziehen Sie die 4 Schrauben (M8) mit 25 Nm an. Prüfen Sie sie nach 100 Stunden erneut.",
    ),
    ("Is the filter clean?", "Ist der Filter sauber?"),
    (
        "If it is not, rinse it in warm water at 40 degrees, and let it dry in the open air.",
        "Wenn nicht, spülen Sie ihn mit warmem Wasser bei 40 Grad und lassen Sie ihn an der Luft.",
    ),
]
ENGLISH, GERMAN = map(list, zip(*PAIRS, strict=True))


def markdown(paragraphs):
    return "# " + "\n\n".join(paragraphs)


def test_a_document_is_aligned_with_its_translation(write, sides):
    write("en.md", markdown(ENGLISH)), write("de.md", markdown(GERMAN))
    assert sides("en.md", "de=de.md") == PAIRS


def test_a_missing_paragraph_is_counted_and_shifts_nothing(write, read):
    write("en.md", markdown(ENGLISH)), write("de.md", markdown(GERMAN[:1] + GERMAN[2:]))
    reading = read("en.md", "de=de.md")
    found = [(block.text, to.text) for block in reading.blocks() for to in block.translations]
    assert found == PAIRS[:1] + PAIRS[2:]
    assert reading.unaligned == {"de": 1}


def test_an_untranslated_paragraph_is_kept_as_a_copy(write, sides):
    write("en.md", markdown(ENGLISH)), write("de.md", markdown([*GERMAN[:5], ENGLISH[5]]))
    assert sides("en.md", "de=de.md")[5] == (ENGLISH[5], ENGLISH[5])


def test_a_translation_in_another_language_than_the_named_one_is_refused(write, read):
    write("en.md", markdown(ENGLISH)), write("de.md", markdown(GERMAN))
    assert "seems to be in de, not in fr" in read("en.md", "fr=de.md").error


def test_a_long_document_is_aligned_across_a_missing_chapter():
    chance = random.Random(1)
    sizes = [chance.randint(2, 60) for _ in range(1200)]
    sources = [Block(f"{'word ' * size}{n if n % 9 == 0 else ''}") for n, size in enumerate(sizes)]
    targets = [Block(block.text.replace("word", "Laute")) for block in sources]
    matches = by_order(sources, targets[:300] + targets[700:], "de").targets
    kept = {n: match[0].text for n, match in enumerate(matches) if match}
    assert len(kept) > 700
    assert all(text == targets[n].text.strip() for n, text in kept.items())


def test_blocks_that_changed_places_go_by_their_ids():
    sources = [Block(text, id=f"p{n}") for n, text in enumerate(ENGLISH)]
    targets = [Block(text, id=f"p{n}") for n, text in enumerate(GERMAN)]
    assert by_order(sources, targets[::-1], "de") == ([[Target("de", t)] for t in GERMAN], 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_lines_go_with_lines(write, read, encoding):
    write("train.en", "\n".join(ENGLISH) + "\n\n")
    write("train.de", "\r\n".join([*GERMAN[:2], "", *GERMAN[3:]]).encode(encoding))
    found = [(b.id, b.translations[0].text) for b in read("train.en", "de=train.de").blocks()]
    assert found[1:4] == [("2", GERMAN[1]), ("3", ""), ("4", GERMAN[3])]


def test_unequal_line_counts_are_an_error(write, read):
    write("en.txt", "\n".join(ENGLISH)), write("de.txt", "\n".join(GERMAN[1:]))
    assert "it has 6 lines" in (error := read("en.txt", "de=de.txt").error)
    assert "de.txt has 5" in error


def test_lines_that_slipped_apart_are_not_paired(write, read):
    (
        write("en.txt", "\n".join(ENGLISH * 3)),
        write("de.txt", "\n".join((GERMAN[1:] + GERMAN[:1]) * 3)),
    )
    assert read("en.txt", "de=de.txt").unaligned == {"de": 18}


def test_wrapped_text_is_aligned_by_paragraph(write, sides):
    from textwrap import fill

    for name, side in (("en.txt", ENGLISH), ("de.txt", GERMAN)):
        write(name, "\n\n".join(fill(text, 72) for text in side))
    assert sides("en.txt", "de=de.txt") == PAIRS


def test_a_bilingual_file_serves_as_the_translation_of_its_original(write, sides):
    write("a.md", "Wear gloves. Wait.\n\nNew text")
    write("a.po", 'msgid "Wait."\nmsgstr "Warten."\n\nmsgid "Wear gloves."\nmsgstr "Handschuhe."')
    assert sides("a.md", "de=a.po") == [
        ("Wear gloves. Wait.", "Handschuhe. Warten."),
        ("New text",),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", 'en\tde\n"Safe" mode, on\t"Sicherer" Modus, an\n'),
        ("a.csv", 'Memory;;\n\nID;Deutsch;English\n7;"""Sicherer"" Modus, an";"""Safe"" mode, on"'),
        ("a.csv", 'Source (en-US),Target (de)\n"""Safe"" mode, on","""Sicherer"" Modus, an"\n,\n'),
    ],
)
def test_a_table_names_its_languages_in_a_header(write, read, name, content):
    write(f"folder/{name}", content), write("folder/parts.csv", "id,no,name\n1,2,bolt")
    (block,) = read("folder").blocks()
    assert block.text == '"Safe" mode, on'
    assert block.translations == (Target("de", '"Sicherer" Modus, an'),)


@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize("name", ["a.tsv", "a.txt", "a.xlsx"])
def test_a_table_without_a_header_is_named_as_its_own_translation(write, read, name, is_reversed):
    rows = [row[::-1] if is_reversed else row for row in PAIRS]
    path = write(name, "\n".join(map("\t".join, rows)))
    if name.endswith("xlsx"):
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    reading = read(name, f"de={name}")
    assert [(block.text, *block.translations) for block in reading.blocks()] == [
        (source, Target("de", target)) for source, target in PAIRS
    ]
    assert reading.unread == []
    if name != "a.txt":
        assert "--translation" in read(name).unread[0]


PARTS = [
    *[("valve", "Ventil"), ("hose", "Schlauch"), ("belt", "Riemen"), ("gear", "Zahnrad")],
    *[("seal", "Dichtung"), ("shaft", "Welle"), ("cover", "Deckel"), ("spring", "Feder")],
]
STEPS = [("Clean", "säubern"), ("Remove", "abbauen"), ("Check", "prüfen"), ("Oil", "schmieren")]


def like_sentences(count):
    """Of one length, and with no number, name or cognate."""
    chance = random.Random(count)
    drawn = ((chance.choice(STEPS), *chance.sample(PARTS, 2)) for _ in range(count))
    return [
        (f"{do[0]} the {one[0]} and the {other[0]}.", f"{one[1]} und {other[1]} bitte {do[1]}.")
        for do, one, other in drawn
    ]


@pytest.mark.parametrize("count", [12, 40, 203])
@pytest.mark.parametrize("shift", [0, 1, -1, 2])
def test_lines_of_like_length_that_are_all_off_are_not_paired(write, read, count, shift):
    english, german = zip(*like_sentences(count), strict=True)
    write("en.txt", "\n".join(english)), write("de.txt", "\n".join(german[shift:] + german[:shift]))
    reading = read("en.txt", "de=de.txt")
    assert reading.unaligned == ({"de": count} if shift else {})
    assert [f"off by {abs(shift)}" in note for note in reading.unread] == [True] * bool(shift)


def test_a_memory_beside_a_document_needs_no_translation(write, find):
    manual, translation = write("manual.md"), write("Handbuch.md")
    write("memory.tmx")
    found = find("manual.md memory.tmx", "de=Handbuch.md")
    assert found.translations == {manual: [("de", translation)]}
    assert (len(found.files), found.untranslated) == (2, [])
