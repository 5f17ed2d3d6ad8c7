import pytest

from compdb.errors import NotFoundError, UsageError


@pytest.mark.parametrize(
    ("source", "target", "paths", "option"),
    [
        ("manual.md", "Handbuch.docx", "manual.md", "de=Handbuch.docx"),
        ("en/a/guide.md", "de/a/guide.md", "en", "German=de"),
        ("en/guide_EN.md", "de/guide_de-DE.html", "en", "de=de"),
        ("docs/guide.md", "docs/de/guide.md", "docs", "de=docs/de"),
        ("docs/guide.md", "docs/guide.de.md", "docs", "de=docs"),
        ("docs/en/guide.md", "docs/de/guide.md", "docs/en", "de=docs"),
        ("res/values/strings.xml", "res/values-de-rAT/strings.xml", "res", "de-AT=res"),
        ("data/train.en", "data/train.de", "data", "de=data"),
        ("a.txt", "b.txt", "a.txt b.txt", "de=b.txt"),
        ("src", "output", "src", "de=output"),
        ("en/a/guide.md", "de/a/guide.md", "en/a/guide.md", "de=de"),
    ],
)
def test_a_document_finds_its_translation(write, find, source, target, paths, option):
    source, target = write(source), write(target)
    found = find(paths, option)
    assert found.files == [source]
    assert [each.path for each in found.translations[source]] == [target]
    assert (found.untranslated, found.without_source) == ([], [])


def test_files_without_a_counterpart_are_listed(write, find):
    write("en/a.md"), write("de/a.md")
    lonely, stray = write("en/x/index.md"), write("de/y/index.md")
    found = find("en", "de=de")
    assert (found.untranslated, found.without_source) == ([(lonely, "de")], [stray])


def test_other_languages_in_a_shared_folder_are_no_sources(write, find):
    sources = [write("d/guide.md"), write("d/how-to.md")]
    write("d/guide.de.md"), write("d/guide.fr.md")
    found = find("d", "de=d")
    assert found.files == sources
    assert found.passed_over == {"in another language": 1}


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("de", "a language and a path"),
        ("de/a.md", "a language and a path"),
        ("de=", "a language and a path"),
        ("Klingonish=de", "Unknown language"),
        ("en-GB=de", "the corpus's own"),
        ("de=missing", "no such file"),
        ("de=de", "is named like"),
    ],
)
def test_a_wrong_option_names_its_fault(write, find, option, message):
    write("en/a.md"), write("de/b.md")
    with pytest.raises((UsageError, NotFoundError), match=message):
        find("en", option)


@pytest.mark.parametrize(
    ("own", "other", "content"),
    [
        ("locales/en.json", "locales/de.json", '{"a": "Name"}'),
        ("values/strings.xml", "values-pt-rBR/strings.xml", "<resources/>"),
        ("Base.lproj/a.strings", "zh-Hans.lproj/a.strings", ""),
        ("app.resx", "app.fr-FR.resx", ""),
    ],
)
def test_a_bundle_in_another_language_is_passed_over(write, find, own, other, content):
    own, other = write(own, content), write(other, content)
    assert find(".").files == [own]
