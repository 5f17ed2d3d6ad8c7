import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from compdb import admin
from compdb.database.postgres.binaries import find_binaries
from scripts.write_reference import DOCS, references
from tests.texts import MANUAL


def examples(language, name="recipes.md"):
    page = (DOCS / name).read_text(encoding="utf-8")
    found = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    assert found
    return found


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_references_are_current(corpus):
    """If not, run `make docs`."""
    for name, page in references(corpus).items():
        assert (DOCS / name).read_text(encoding="utf-8") == page
        assert "| None |" not in page


def test_the_tutorial_prints_what_it_says(corpus, run, monkeypatch):
    monkeypatch.chdir(DOCS.parent)
    page = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    steps = re.findall(r"```sh\n(.*?)```(.*?)(?=\n## |\Z)", page, re.DOTALL)
    assert len(steps) == 6
    for commands, explanation in steps:
        printed = ""
        for command in re.findall(r"^compdb (.*)", commands, re.MULTILINE):
            arguments, may_fail, _ = command.partition(" || ")
            result = run(*shlex.split(arguments))
            assert bool(result.status) == bool(may_fail), result.err
            printed += f"{command}\n{result.out}exit status {result.status}\n"
        for quoted in re.findall(r"`([^`]+)`", explanation):
            assert quoted in printed or quoted.startswith("compdb ")


def test_links_lead_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors(target), (page.name, name, anchor)


def test_the_recipes_work_for_a_reader(corpus, monkeypatch):
    import psycopg

    corpus.ingest(MANUAL, label="job-17")
    corpus.set_translation("heat pump", "de", "Wärmepumpe")
    corpus.rescore()
    corpus.sql(
        "CREATE TABLE mt_dictionary AS SELECT 'Fault Codes' AS source_term;"
        "GRANT SELECT ON mt_dictionary TO PUBLIC"
    )
    url = admin.login_url(corpus.address, "reader")
    with psycopg.connect(url) as reader:
        found = [reader.execute(query).fetchall() for query in examples("sql")]
    new, tested, glossary, translated, missing = found
    assert translated == [("heat pump", None, "Wärmepumpe")]
    assert "pressure relief valve" in {row[0] for row in tested}
    assert glossary == [("heat pump", 4, "Wärmepumpe")]
    assert {row[0] for row in new} - {row[0] for row in missing} == {"fault code"}

    monkeypatch.chdir(DOCS.parent)
    for example in examples("python") + examples("python", "python.md"):
        names = {"url": url}
        exec(example, names)
        assert len(names["rows"]) >= 20

    folders = [Path(sys.executable).parent, find_binaries().folder, os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    (command,) = examples("sh")
    assert "(4 rows)" in subprocess.check_output(command, shell=True, text=True)


def test_the_sync_recipe_keeps_an_exact_copy(corpus, write, tmp_path):
    corpus.ingest(MANUAL, jobs=1)
    url = admin.login_url(corpus.address, "reader")
    recipe = {"url": url}
    exec(examples("python")[0], recipe)
    backup = tmp_path / "backup.zip"
    plural = write("a.txt", "Fit the toner cartridges. Shake the toner cartridges. " * 2)
    singular = write("b.txt", "Each toner cartridge is sealed. Order a toner cartridge today.")
    termbase = "term,de\nhub,Nabe\nblade,Blatt\n"
    updates = [
        lambda: corpus.ingest(plural, jobs=1),
        lambda: corpus.import_dictionary(write("t.csv", termbase), source="base"),
        lambda: corpus.ingest(singular, jobs=1),
        lambda: admin.backup(corpus.address, backup),
        lambda: corpus.edit_entry("hub", {"term": "rotor hub"}),
        lambda: corpus.reject("toner cartridge", "blade"),
        lambda: corpus.revert("last"),
        lambda: corpus.import_dictionary(write("t.csv", "yaw"), source="base", sync=True),
        lambda: corpus.remove(singular),
        lambda: admin.restore(corpus.address, backup),
        lambda: corpus.undo("blade"),
    ]
    copy, spellings = recipe["copy"], set()
    for update in updates:
        for step in (update, corpus.rescore):
            step()
            fresh = {}
            recipe["poll"](url, copy)
            recipe["poll"](url, fresh)
            assert copy == fresh
        proposed = corpus.sql("SELECT id, term FROM candidates WHERE proposed")
        assert copy["proposed"] == dict(row.values() for row in proposed)
        spellings |= set(copy["proposed"].values())
    assert {"toner cartridge", "toner cartridges"} <= spellings
    assert sorted(entry[:2] for entry in copy["entries"].values()) == [
        ["blade", "undecided"],
        ["hub", "accepted"],
    ]
