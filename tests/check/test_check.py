import os
import shlex
import time
from functools import partial

import pytest
from openpyxl import load_workbook

from compdb import Corpus, admin
from compdb.check import comparing, cores, judging
from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.dictionary.glossary.rules import rule_of

RIGHT = ("Clean the heat sink.", "Reinigen Sie den Kühlkörper.")
WRONG = ("Do not touch the heat sink.", "Berühren Sie die Hitzesenke nicht.")
FILTERS = [
    ("Replace the air filter.", "Ersetzen Sie den Luftfilter."),
    ("Wash the air filter.", "Waschen Sie den Luftfilter."),
    ("The air filter is dirty.", "Der Luftfilter ist schmutzig."),
    ("Dry the air filter.", "Trocknen Sie den Luftfilter."),
    ("Check the air filter.", "Prüfen Sie den Luftreiniger."),
    ("The air filter is new.", "Der Luftreiniger ist neu."),
    ("Replace the belt.", "Ersetzen Sie den Riemen."),
    ("Check the belt.", "Prüfen Sie den Riemen."),
    ("The belt is new.", "Der Riemen ist neu."),
    ("The belt is dirty.", "Der Riemen ist schmutzig."),
]


def found(report, *fields):
    return [tuple(getattr(each, name) for name in fields) for each in report.findings()]


def test_a_clean_translation_passes_and_nothing_is_stored(glossary, xliff, run):
    operations = glossary.sql("TABLE operations")
    result = run("check", xliff([RIGHT, ("Open the relief valve.", "Überdrucksicherung öffnen.")]))
    assert result.status == 0
    assert "Term success rate: 100.0% (2 terms in 2 segments)" in result.out
    assert (glossary.documents(), glossary.sql("TABLE operations")) == ([], operations)


def test_json_rows_and_exit_status(glossary, xliff, run):
    path = xliff([RIGHT, WRONG])
    result = run("check", path, "--json")
    (row,) = result.json
    assert result.status == 3
    assert row.items() >= {
        "severity": "error", "kind": "forbidden", "term": "heat sink", "language": "de",
        "expected": "Kühlkörper", "found": "Hitzesenke", "path": str(path), "segment": "s2",
        "source": WRONG[0], "target": WRONG[1],
    }.items()  # fmt: skip
    assert run("check", path, "--json", "--rates").json[0]["success_rate"] == 0.5


def test_findings_are_grouped_by_term_with_the_most_frequent_first(glossary, xliff):
    valves = [("Shut the valve.", "Schließen Sie es."), ("Open the valve.", "Öffnen Sie es.")]
    copied = ("Wait for it to cool.", "Wait for it to cool.")
    report = glossary.check(xliff([valves[0], WRONG, valves[1], copied]))
    assert found(report, "term", "kind", "segment") == [
        ("valve", "missing", "s1"),
        ("valve", "missing", "s3"),
        (None, "untranslated", "s4"),
        ("heat sink", "forbidden", "s2"),
    ]


def test_inline_codes_hide_no_term_and_locked_segments_are_passed_over(glossary, write):
    path = write(
        "a.xlf",
        """<xliff version="1.2"><file source-language="en" target-language="de"><body>
        <trans-unit id="1"><source>The heat <g id="1">sink</g> is hot.</source>
        <target>Es ist heiß.</target></trans-unit>
        <trans-unit id="2"><source>The heat sink is cold.</source>
        <target>Der <g id="1">Kühl</g>körper ist kalt.</target></trans-unit>
        <trans-unit id="3" translate="no"><source>The heat sink is new.</source>
        <target>Es ist neu.</target></trans-unit></body></file></xliff>""",
    )
    assert found(glossary.check(path), "segment", "kind") == [("1", "missing")]


def test_any_sense_passes_and_names_must_stay(corpus, write, xliff):
    rows = [
        "term,de,domain,do not translate",
        "key,Taste,IT,",
        "key,Schlüssel,locks,",
        "Acme,,,yes",
    ]
    corpus.import_dictionary(write("terms.csv", "\n".join(rows)))
    pairs = [
        ("Press a key.", "Drücken Sie eine Taste."),
        ("Turn the key.", "Drehen Sie den Schlüssel."),
        ("Ask Acme.", "Fragen Sie Gipfel."),
    ]
    assert found(corpus.check(xliff(pairs)), "term", "kind") == [("Acme", "translated")]


def test_verbs_need_no_part_of_speech_and_are_found_in_every_form(corpus, xliff):
    corpus.set_translation("tighten", "de", "anziehen")
    corpus.set_translation("switch off", "de", "ausschalten")
    corpus.set_translation("pump", "de", "Pumpe")
    pairs = [
        ("Tighten the screw.", "Lösen Sie die Schraube."),
        ("It must be tightened.", "Sie muss gelöst werden."),
        ("Wait before tightening it.", "Warten Sie, bevor Sie sie anziehen."),
        ("It is switched off.", "Es ist eingeschaltet."),
        ("Water is pumped out.", "Wasser wird abgesaugt."),
    ]
    findings = corpus.check(xliff(pairs)).findings()
    marked = [(each.segment, each.source[slice(*each.source_span)]) for each in findings]
    assert marked == [("s1", "Tighten"), ("s2", "tightened"), ("s4", "switched off")]


@pytest.mark.parametrize(
    ("language", "term", "target", "translation", "expected"),
    [
        ("en", "tighten", "fr", "serrer", True),
        ("en", "file", "fr", "fichier", False),
        ("en", "car", "de", "Wagen", False),
        ("fr", "serrer", "en", "tighten", True),
        ("fr", "vis", "en", "screw", False),
    ],
)
def test_an_infinitive_on_either_side_shows_a_verb(language, term, target, translation, expected):
    served = ServedTerm(term, translation, None, (ServedSense(preferred=translation),))
    assert rule_of(served, language, target).is_verb is expected


def test_neither_a_possessive_nor_a_placeholder_hides_a_term(glossary, write):
    path = write(
        "a.xlf",
        """<xliff version="1.2"><file source-language="en" target-language="de"><body>
        <trans-unit id="1"><source>The heat <x id="1"/> sink is hot.</source>
        <target>Die Hitze<x id="1"/>senke ist heiß.</target></trans-unit>
        <trans-unit id="2"><source>The valve's seat leaks.</source>
        <target>Der Sitz ist undicht.</target></trans-unit></body></file></xliff>""",
    )
    assert found(glossary.check(path), "segment", "kind") == [("1", "forbidden"), ("2", "missing")]


def test_a_name_that_reads_as_prose_may_be_a_whole_segment(glossary, write, xliff):
    glossary.import_dictionary(write("names.csv", "term,do not translate\nInternet of Things,yes"))
    assert glossary.check(xliff([("Internet of Things", "Internet of Things")])).errors == 0


def test_only_accepted_entries_count_and_a_rejected_one_hides_nothing(glossary, xliff):
    glossary.reject("main valve", "heat sink")
    report = glossary.check(xliff([WRONG, ("Shut the main valve.", "Schließen Sie es.")]))
    assert found(report, "term") == [("valve",)]


def test_the_printed_command_admits_the_usual_wording(corpus, xliff, run, tmp_path):
    corpus.set_translation("air filter", "de", "Staubsieb")
    path = xliff(FILTERS)
    assert found(corpus.check(path), "found")[:4] == [("Luftfilter",)] * 4
    out = run("check", path, "-o", tmp_path / "r.html").out
    assert "--usage admitted" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "--usage admitted" in run("check", path, "--json").err
    assert "the dictionary may be wrong" in out
    assert run(*shlex.split(out.split("`")[1])[1:]).status == 0
    assert found(corpus.check(path), "segment") == [("s5",), ("s6",)]


def test_workers_give_the_same_report(glossary, xliff, monkeypatch):
    glossary.set_translation("air filter", "de", "Staubsieb")
    path = xliff([*FILTERS, WRONG, RIGHT])
    here = glossary.check(path)
    monkeypatch.setattr(judging, "_BATCH_CHARACTERS", 50)
    monkeypatch.setattr(comparing, "_FEWEST_FOR_WORKERS", 1)
    monkeypatch.setattr(cores, "_result", lambda task, future: future.result())
    there = glossary.check(path)
    assert (list(there.findings()), there.terms) == (list(here.findings()), here.terms)
    assert here.terms[0].usual_wording == "Luftfilter"


def test_a_late_worker_is_not_waited_for():
    with cores.Cores() as shared:
        tasks = (partial(stalls_in_a_worker, os.getpid(), number) for number in range(40))
        assert list(shared.run(tasks, is_large=True)) == list(range(40))


def stalls_in_a_worker(parent, number):
    time.sleep(0 if os.getpid() == parent else 3600)
    return number


def test_nothing_counts_of_a_file_that_breaks_after_many_segments(glossary, xliff):
    long = ("Check the valve. " * 300, "Prüfen Sie die Klappe. " * 300)
    broken, whole = xliff([long] * 50, "a.xlf"), xliff([WRONG], "b.xlf")
    broken.write_bytes(broken.read_bytes()[:-100])
    report = glossary.check([broken, whole])
    assert (found(report, "term"), report.checked) == ([("heat sink",)], 1)
    (problem,) = report.unchecked
    assert "a.xlf: it is not well-formed XML" in problem


def test_a_translation_given_alone_is_told_to_name_its_source(glossary, write):
    text = "Das Ventil ist zu, wenn die Pumpe nicht läuft und der Druck in der Leitung sinkt."
    path = write("manual.md", text)
    (problem,) = glossary.check(path).unchecked
    assert "has text in German, but no source in English" in problem
    assert f"compdb check SOURCE --translation de={path}" in problem
    (problem,) = glossary.check([path, write("other.md", text)]).unchecked
    assert "and 1 more have text in German" in problem


def test_found_never_names_another_terms_translation(glossary, xliff):
    report = glossary.check(xliff([("Heat sink valve", "Ventil")]))
    assert found(report, "term", "found") == [("heat sink", None)]


def test_found_names_a_word_that_the_memory_has_never_seen(corpus, xliff):
    corpus.ingest(xliff(FILTERS, "memory.xlf"))
    corpus.set_translation("belt", "de", "Riemen")
    report = corpus.check(xliff([("Wash the belt.", "Waschen Sie den Gurt.")]))
    assert found(report, "kind", "found") == [("missing", "Gurt")]


def test_a_term_that_is_translated_in_several_ways(corpus, xliff):
    corpus.accept("air filter")
    corpus.set_translation("belt", "de", "Riemen")
    path = xliff(FILTERS)
    expected = [("inconsistent", "Luftfilter", "Luftreiniger", id_) for id_ in ("s5", "s6")]
    assert found(corpus.check(path), "kind", "expected", "found", "segment") == expected
    corpus.set_translation("air filter", "de", "Luftreiniger", "admitted")
    corpus.set_translation("air filter", "de", "Luftfilter")
    assert found(corpus.check(path), "kind", "expected", "found", "segment") == expected


def test_the_stored_pairs_show_the_same(corpus, xliff, run):
    corpus.ingest(xliff(FILTERS))
    corpus.set_translation("air filter", "de", "Luftreiniger", "forbidden")
    corpus.accept("belt")
    rows = run("inconsistencies", "--to", "de", "--json").json
    assert [(r["term"], r["translation"], r["segments"], r["usage"]) for r in rows] == [
        ("air filter", "Luftfilter", 4, None),
        ("air filter", "Luftreiniger", 2, "forbidden"),
    ]
    assert (rows[1]["source"], rows[1]["target"]) in FILTERS[4:6]
    assert "no segments translated into fr" in run("inconsistencies", "--to", "fr").err


def test_rival_translations_get_a_rate_each_and_need_not_agree(glossary, write):
    glossary.set_translation("valve", "de", "Hahn", "admitted")
    source = write("test.en", f"{WRONG[0]}\nShut the valve and the other valve.\n")
    one = write("one.de", f"{WRONG[1]}\nSchließen Sie das Ventil und das andere.\n")
    other = write("other.de", "Den Kühlkörper nicht berühren.\nHahn und Hahn schließen.\n")
    report = glossary.check(source, translations=[f"de={one}", f"de={other}"])
    assert [(rate.translation, rate.success_rate) for rate in report.rates] == [
        (str(one), 0.25),
        (str(other), 1.0),
    ]
    assert found(report, "path", "kind") == [(str(one), "forbidden")]


def test_a_dictionary_without_translations_is_told_how_to_get_some(corpus, xliff, run):
    corpus.accept("heat sink")
    result = run("check", xliff([RIGHT]))
    assert result.status == 1
    assert "compdb suggest --adopt" in result.err


def test_what_could_not_be_checked_never_passes(glossary, xliff, write, run, tmp_path):
    def failure(*arguments):
        result = run("check", *arguments)
        assert result.status == 1
        return result.err

    assert "no translations into fr" in failure(xliff([RIGHT], language="fr"))
    assert "no translation into nl" in failure(xliff([RIGHT]), "--to", "nl")
    assert "does not hold both" in failure(write("a.md", "Clean the heat sink."))
    assert "Give --to" in failure(write("a.tsv", "\t".join(RIGHT)))
    assert run("check", tmp_path / "a.tsv", "--to", "de").status == 0
    assert "missing.xlf" in failure(tmp_path / "missing.xlf")
    write("en/a.md", f"# Step 1\n\n{RIGHT[0]}\n\n# Step 2\n\n- Shut the valve 12 times.\n")
    write("de/a.md", f"# Schritt 1\n\n{RIGHT[1]}\n\n# Schritt 2\n")
    folders = tmp_path / "en", "--translation", f"de={tmp_path / 'de'}"
    assert "nothing could be aligned with 1 of" in failure(*folders)
    write("en/b.md", RIGHT[0])
    assert "b.md has no translation" in failure(*folders)


def test_swapped_sides_never_pass(glossary, xliff, write, run):
    source, target = write("test.en", RIGHT[0]), write("test.de", RIGHT[1])
    for arguments in ([xliff([RIGHT[::-1]])], [target, "--translation", f"de={source}"]):
        result = run("check", *arguments)
        assert result.status == 1 and "Swap the two" in result.err
    assert f"--translation LANGUAGE={target}" in run("check", source, target).err


def test_a_folder_accounts_for_each_of_its_files(glossary, xliff, write, run, tmp_path):
    job = xliff([RIGHT], "job/a.xlf")
    write("job/app.pot", 'msgid "Shut the valve."\nmsgstr ""\n')
    write("job/b.png", "")
    result = run("check", job, job.parent, "--to", "de")
    assert result.status == 0 and "(1 term in 1 segment)" in result.out
    assert "1 .png" in result.err and result.out.count("success rate") == 1
    write("job/c.xlf", "")
    assert "c.xlf: it is empty" in glossary.check(job.parent).unchecked[0]

    for name, text in (("en/a.md", RIGHT[0]), ("de/a.md", RIGHT[1]), ("de/b.md", WRONG[1])):
        write(name, text)
    german = [f"de={tmp_path / 'de'}"]
    assert "b.md has no source" in glossary.check(tmp_path / "en", translations=german).unchecked[0]
    assert not glossary.check(tmp_path / "en/a.md", translations=german).unchecked


def test_to_names_the_region_that_a_file_leaves_open(corpus, xliff):
    corpus.set_translation("brake", "pt-BR", "freio")
    corpus.set_translation("brake", "pt-PT", "travão")
    path = xliff([("Use the brake.", "Use o freio.")], language="pt")
    reports = [corpus.check(path, to=tag) for tag in (None, "pt-BR", "pt-PT")]
    assert [(len(each.unchecked), each.errors) for each in reports] == [(1, 0), (0, 0), (0, 1)]


def test_a_report_never_replaces_a_checked_file(glossary, write, run, tmp_path):
    source, target = write("en/a.html", f"<p>{RIGHT[0]}"), write("de/a.html", f"<p>{RIGHT[1]}")
    folders = source.parent, "--translation", f"de={target.parent}"
    for path, text in zip((source, target), RIGHT, strict=True):
        assert "one of the checked files" in run("check", *folders, "-o", path, "--force").err
        assert path.read_text(encoding="utf-8") == f"<p>{text}"


def test_a_dismissal_holds_for_that_term_and_text(glossary, xliff, run):
    (finding,) = glossary.check(xliff([WRONG])).findings()
    assert "no finding's id" in run("dismiss", finding.id[:-1] + "g").err
    assert run("dismiss", finding.id).status == 0
    moved = xliff([RIGHT, WRONG], "later.xlf")
    assert (run("check", moved).status, run("check", moved, "--with-dismissed").status) == (0, 3)
    assert glossary.check(xliff([(WRONG[0], "Hitzesenke nicht berühren.")])).errors == 1
    assert glossary.dismiss(finding.id, undo=True) == 1
    assert glossary.check(moved).errors == 1


def test_reports_keep_text_as_text_and_the_workbook_comes_back(glossary, xliff, run, tmp_path):
    hostile = ("=1+1 <script>alert(1)</script> heat sink", "=2+2 <b>Hitzesenke</b>")
    path, sheet, page = xliff([hostile, WRONG]), tmp_path / "r.xlsx", tmp_path / "r.html"
    assert run("check", path, "-o", sheet, "-o", page).status == 3
    html = page.read_text(encoding="utf-8")
    assert "<script" not in html
    assert "the <mark>heat sink</mark>." in html and "die <mark>Hitzesenke</mark> nicht" in html
    assert "Give --force" in run("check", path, "-o", page).err

    workbook = load_workbook(sheet)
    header, first, _ = workbook["findings"].rows
    cells = {name.value: cell for name, cell in zip(header, first, strict=True)}
    assert (cells["target"].value[:4], cells["target"].data_type) == ("=2+2", "s")
    cells["dismiss"].value = "perhaps"
    workbook.save(sheet)
    assert "neither yes nor no" in run("dismiss", sheet).err
    cells["dismiss"].value = "X"
    workbook.save(sheet)
    assert "Dismissed 1 finding" in run("dismiss", sheet).out
    assert found(glossary.check(path), "segment") == [("s2",)]


@pytest.mark.parametrize("login", ["reader", "editor"])
def test_a_reader_checks_and_an_editor_also_dismisses(glossary, xliff, run, login):
    glossary.ingest(xliff(FILTERS, "memory.xlf"))
    url = admin.login_url(glossary.address, login)
    with Corpus(url) as guest:
        (finding,) = guest.check(xliff([("Shut the valve.", "Schließen Sie es.")])).findings()
        assert guest.inconsistencies("air filter")
    assert run("--db", url, "dismiss", finding.id).status == (login == "reader")
