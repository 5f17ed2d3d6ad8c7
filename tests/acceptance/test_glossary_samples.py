"""Public termbases and glossaries read as expected, and TBX exports meet the public schemas."""

import json
import os

import pytest
from lxml import etree

from compdb.dictionary.files import ExportRow, Translation, choose_format, render
from compdb.dictionary.files.readers import read_file

SCHEMAS = {
    "tbx": ["TBXBasiccoreStructV02.dtd", "TBXBasicRNGV02.rng"],
    "tbx3": ["TBXcoreStructV03.rng", "TBXcoreStructV03_TBX-Basic_integrated.rng"],
}


def test_every_glossary_sample(data):
    expected = json.loads((data / "samples/expected.json").read_text(encoding="utf-8"))
    glossaries = {name: facts for name, facts in expected.items() if name.startswith("glossaries/")}
    assert len(glossaries) == len(list((data / "samples/glossaries").iterdir()))
    for name, facts in glossaries.items():
        found = read_file(data / "samples" / name, facts["language"])
        text = "\n".join(entry.term for entry in found.entries)
        assert [phrase for phrase in facts["has"] if phrase not in text] == [], name
        assert [phrase for phrase in facts["lacks"] if phrase in text] == [], name
        assert found.concepts == facts["entries"], name
        assert {entry.status for entry in found.entries} == {"accepted"}, name


def test_both_styles_of_tbx_3_give_the_same_entries(data):
    dca, dct = (read_file(data / f"samples/glossaries/tbx3-{s}.tbx", "en") for s in ("dca", "dct"))
    assert [(e.term, e.translations) for e in dca.entries] == [
        (e.term, e.translations) for e in dct.entries
    ]
    assert all(entry.translated("es") for entry in dca.entries)


def test_gold_lists_are_plain_term_lists(data):
    for path in [*data.glob("acter/*/*/terms.tsv"), data / "worked-example/dictionary.txt"]:
        lines = path.read_text(encoding="utf-8").splitlines()
        entries = read_file(path, "en").entries
        # Some terms are listed twice, with different white space.
        listed = dict.fromkeys(tuple(line.split("\t")[0].split()) for line in lines)
        assert [tuple(entry.term.split()) for entry in entries] == list(listed), path
        assert not any(entry.translations or entry.note for entry in entries), path


@pytest.mark.parametrize("format", SCHEMAS)
def test_tbx_exports_are_valid(data, tmp_path, format):
    usages = ("preferred", "admitted", "forbidden")
    rows = [
        ExportRow("blade root", status=None),
        ExportRow(
            '=3" <pipe>',
            note="a note",
            external_id="17",
            translations=tuple(Translation(to, u, u) for to in ("de", "pt-BR") for u in usages),
            variants=("3-inch pipe",),
            probability=0.5,
            ln_lambda=-1.0,
            example="Fit the\x0bpipe.",
            concept="7",
            part_of_speech="nom",
            domain="plumbing",
            definition="A tube.",
            do_not_translate=True,
            acronym="P3",
            long_form="pipe of three inches",
            fields=(("Client", "Acme"),),
        ),
    ]
    path = tmp_path / "out.tbx"
    path.write_bytes(render(rows, choose_format(path, format), "en")[0])
    for name in SCHEMAS[format]:
        schema = str(data / "samples/schemas" / name)
        validator = etree.DTD(schema) if name.endswith(".dtd") else etree.RelaxNG(file=schema)
        assert validator.validate(etree.parse(path)), validator.error_log


def test_glossaries_that_are_easy_to_misread(data, clone, run, monkeypatch):
    cases = json.loads((data / "inputs/cases.json").read_text(encoding="utf-8"))
    cases = [case for case in cases if case["how"] == "import"]
    assert cases
    for case in cases:
        with clone() as corpus:
            if not corpus.address.private:
                monkeypatch.setenv("COMPDB_URL", os.environ["COMPDB_TEST_URL"])
            monkeypatch.setenv("COMPDB_CORPUS", corpus.address.corpus)
            result = run("dictionary", "import", data / "inputs" / case["file"])
            assert result.status == 0, result.err
            accepted = corpus.sql("SELECT term FROM dictionary WHERE status = 'accepted'")
            assert {row["term"] for row in accepted} == set(case["entries"]), case["name"]
            for kind in ("translations", "preferred", "forbidden"):
                for term, language, text in case.get(kind, []):
                    query = "SELECT * FROM translations_of(%s) WHERE starts_with(language, %s)"
                    rows = corpus.sql(query, [term, language])
                    usages = [row["usage"] for row in rows if row["translation"] == text]
                    usable = (["preferred"], ["admitted"])
                    assert usages in (usable if kind == "translations" else [[kind]]), case["name"]
