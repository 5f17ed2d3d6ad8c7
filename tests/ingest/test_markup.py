from compdb.ingest.lines import lines_of, split_again
from compdb.text.reading.blocks import Block, MarkedSpan
from compdb.text.reading.marks import unpack_marks
from tests.ingest.inputs import actions, marks, prose
from tests.texts import counts, frequency

PLAIN = "Drive belt\n\nWash up. Tighten the drive belt.\n"
MARKED = "# Drive belt\n\nWash up. Tighten the *drive belt*.\n"


def test_a_span_is_placed_in_its_sentence_and_cut_at_its_end():
    spans = (MarkedSpan(6, 10, "label"), MarkedSpan(11, 20, "emphasis"))
    lines = list(lines_of([Block("Press Save now. Then wait. Go.", "item", spans)], "en"))
    assert [unpack_marks(line.marks) for line in lines] == [
        ("item", ((6, 10, "label"), (11, 15, "emphasis"))),
        ("item", ((0, 4, "emphasis"),)),
        ("item", ()),
    ]
    assert list(split_again(lines, "en")) == lines


def test_marks_survive_a_rebuild(corpus, write):
    corpus.ingest(write("a.md", MARKED))
    before = marks(corpus), counts(corpus)
    assert [(text, unpack_marks(packed)) for text, packed in before[0]] == [
        ("Drive belt", ("heading", ())),
        ("Tighten the drive belt.", ("paragraph", ((12, 22, "emphasis"),))),
    ]
    corpus.rebuild()
    assert (marks(corpus), counts(corpus)) == before


def test_a_change_of_markup_alone_is_noticed(corpus, clone, write):
    corpus.ingest(write("a.md", PLAIN + "\n" + prose(1)))
    path = write("a.md", MARKED + "\n" + prose(1))
    assert actions(corpus.ingest(path)) == ["replaced"]
    with clone() as fresh:
        fresh.ingest(path)
        assert (marks(corpus), counts(corpus)) == (marks(fresh), counts(fresh))


def test_a_text_counts_once_with_the_richest_markup_of_its_files(corpus, write):
    plain, marked = write("a.txt", PLAIN), write("a.md", MARKED)
    corpus.ingest(plain)
    alone = counts(corpus)
    assert actions(corpus.ingest(marked)) == ["copy"]
    assert (frequency(corpus, "drive belt"), len(marks(corpus))) == (2, 2)
    corpus.remove(marked)
    assert (marks(corpus), counts(corpus)) == ([], alone)
