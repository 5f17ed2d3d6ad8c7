import ast
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import typer

from compdb import admin
from compdb.cli import build_app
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


def test_the_guide_for_a_new_client_ends_with_a_glossary(corpus, run, write, tmp_path, monkeypatch):
    write("compdb.toml", examples("toml", "new-client.md")[0].replace("corpus", "#"))
    write("termbase.csv", "en,de\nheat sink,Kühlkörper\nheat pump,\n")
    write("manuals/manual.md", MANUAL.read_text(encoding="utf-8"))
    shutil.copy(MANUAL.with_name("memory.tmx"), tmp_path)
    monkeypatch.chdir(tmp_path)
    for command in "".join(examples("sh", "new-client.md")).splitlines():
        result = run(*shlex.split(command, comments=True)[1:])
        assert result.status == 0, (command, result.err)
    assert set((tmp_path / "glossary.tsv").read_text(encoding="utf-8").splitlines()) == {
        "heat sink\tKühlkörper",
        "heat pump\tWärmepumpe",
    }


def test_the_pages_name_only_real_commands_and_options():
    root = typer.main.get_command(build_app())
    for page in DOCS.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        for line in re.findall(r"(?:^|[`(]|&& )compdb ([^`#|&)\n]+)", text, re.MULTILINE):
            if not re.search(rf"`compdb {re.escape(line)}|```sh[^`]*{re.escape(line)}", text):
                continue  # a sentence that starts with the product's name
            command, words = root, line.replace("--quiet ", "").split()
            while hasattr(command, "commands") and words:
                assert words[0] in command.commands, (page.name, line)
                command = command.commands[words.pop(0)]
            known = {name for each in command.params for name in each.opts + each.secondary_opts}
            assert {word for word in words if re.match(r"--?[a-z]", word)} <= known, line


def test_the_troubleshooting_page_quotes_real_messages(corpus, run):
    sources = (ast.parse(path.read_bytes()) for path in (DOCS.parent / "compdb").rglob("*.py"))
    nodes = (node for source in sources for node in ast.walk(source))
    messages = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    messages += run("status", "--corpus", "absent").err
    page = (DOCS / "troubleshooting.md").read_text(encoding="utf-8")
    quoted = re.findall(r"^\| `([^`]+)`", page, re.MULTILINE)
    parts = [part.strip() for message in quoted for part in message.split("…")]
    assert parts
    assert [part for part in parts if part not in messages] == []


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


def test_the_recipe_for_editing_an_entry(corpus):
    corpus.store(create=True)
    corpus.sql(*examples("pgsql"))
    assert [row["translation"] for row in corpus.sql("SELECT * FROM translations")] == ["Taste"]
    assert len(corpus.entry("key")["senses"]) == 2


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
