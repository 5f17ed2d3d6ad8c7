import json
import plistlib

import pytest

from compdb.text.aligning import ParallelReader, Translation
from compdb.text.reading import find_documents
from compdb.text.reading.blocks import Target

BUNDLES = {
    "strings.xml": r"""<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">
        <string name="tray">"Don\'t open the <b>paper</b>
            tray"</string><string name="url" translatable="false">Secret key</string>
        <string name="alias">@string/tray</string><color name="red">#f00</color>
        <string name="jam">Clear <xliff:g id="n">%d</xliff:g> jam\u0073</string></resources>""",
    "a.resx": """<root><resheader name="version"><value>Two words</value></resheader>
        <data name="tray"><value>Don't &amp;open the paper tray</value><comment>No</comment></data>
        <data name="&gt;&gt;ok.Name"><value>okButton</value></data>
        <data name="icon" type="System.Drawing.Icon"><value>AAAB</value></data>
        <data name="jam"><value>Clear {0} jams</value></data></root>""",
    "a.strings": r"""/* A note */ "tray" = "Don't open the paper tray";
        // "old" = "Gone";
        jam = "Clear %1$@ jam\U0073";""",
    "a.properties": "# A note\ntray = Don''t open the \\\n  paper tray\njam:Clear {0} jam\\u0073\n",
    "a.json": '{"tray": "Don\'t open the paper tray", "jam": "Clear {{count}} jams"}',
    "messages.json": """{"tray": {"message": "Don't open the paper tray", "description": "A note"},
        "jam": {"message": "Clear $COUNT$ jams", "placeholders": {"count": {"content": "$1"}}}}""",
    "a.arb": """{"@@locale": "en", "tray": "Don't open the paper tray",
        "@tray": {"description": "A note"}, "jam": "Clear {count} jams"}""",
    "a.yml": "en:\n  tray: >\n    Don't open the\n    paper tray\n  jam: Clear %{count} jams\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_gives_its_strings_by_key(shown, tmp_path, name, encoding):
    assert shown("id", name, BUNDLES[name].encode(encoding)) == [
        ("tray", "Don't open the paper tray"),
        ("jam", "Clear … jams"),
    ]
    assert find_documents([tmp_path]).files == [tmp_path / name]


def test_each_wording_of_a_choice_is_read(blocks):
    message = "Found {n, plural, =0 {nothing} one {# jam in {a} and {b} trays} other {# jams}} now"
    assert blocks("en.json", json.dumps({"a": message})) == [
        "Found … nothing … jam in … and … trays … jams … now"
    ]


def test_apple_plurals_are_read(shown):
    forms = {"NSStringFormatValueTypeKey": "d", "one": "%d paper jam", "other": "%d paper jams"}
    content = plistlib.dumps({"jam": {"NSStringLocalizedFormatKey": "%#@n@", "n": forms}})
    assert shown("id", "a.stringsdict", content) == [
        ("jam.n[one]", "paper jam"),
        ("jam.n[other]", "paper jams"),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("package.json", '{"name": "pump", "version": "1.0.0", "description": "Runs the pump"}'),
        ("about.json", '{"name": "Pump Service", "description": "Runs the pump"}'),
        ("tsconfig.json", '{"compilerOptions": {"strict": true, "target": "es2020"}}'),
        ("staff.json", '{"people": [{"role": "Pump fitter"}, {"role": "Team lead"}]}'),
        ("broken.json", "{"),
        ("deep.json", "[" * 200_000),
        ("ci.yml", "name: Run the tests\njobs:\n  test:\n    name: Unit tests\n"),
        ("compose.yaml", "services:\n  db:\n    image: postgres:16\n    restart: always\n"),
        ("deep.yaml", "[" * 200_000),
        ("log4j.properties", "rootLogger=INFO, out\nout=org.apache.log4j.ConsoleAppender\n"),
        ("app.ts", "const tray: string = '<TS>';"),
        ("map.mif", "Version 300\nCharset Neutral"),
    ],
    ids=lambda value: value[:16],
)
def test_other_files_of_the_same_extensions_are_passed_over(write, tmp_path, name, content):
    path = write(name, content)
    found = find_documents([tmp_path])
    assert (found.files, found.problems, found.passed_over) == ([], [], {path.suffix: 1})


def test_a_broken_bundle_in_a_folder_is_reported(read, tmp_path):
    assert "line 2" in read("locales/en.json", '{"a": "Paper tray",\n}').error
    assert len(find_documents([tmp_path]).files) == 1


def test_yaml_aliases_are_not_expanded(blocks):
    levels = "".join(f"k{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}*a{n}]\n" for n in range(30))
    assert blocks("en.yml", f"k0: &a0 Paper tray\nno: No\n{levels}") == ["Paper tray", "No"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "app.ts",
            """<TS language="de"><context><name>Main</name><message><source>Paper &amp;tray</source>
            <comment>Note</comment><translation type="unfinished">&amp;Fach</translation></message>
            <message><source>Old</source><translation type="vanished">Alt</translation></message>
            <message numerus="yes"><source>%n jams</source><translation><numerusform>%n Stau
            </numerusform><numerusform>%n Staus</numerusform></translation></message>
            </context></TS>""",
        ),
        (
            "a.xcstrings",
            """{"sourceLanguage": "en", "strings": {"Paper tray": {"localizations": {"de":
            {"stringUnit": {"state": "needs_review", "value": "Fach"}}}},
            "%lld jams": {"localizations": {"de": {"variations": {"plural": {
            "one": {"stringUnit": {"state": "translated", "value": "%lld Stau"}}, "other":
            {"stringUnit": {"state": "translated", "value": "%lld Staus"}}}}}}}}}""",
        ),
    ],
    ids=["Qt", "Xcode"],
)
def test_a_bilingual_bundle_brings_its_translations(shown, name, content):
    assert shown("translations", name, content) == [
        ((Target("de", "Fach", "draft"),), "Paper tray"),
        ((Target("de", "Stau"), Target("de", "Staus")), "jams"),
    ]


@pytest.mark.parametrize(
    ("extension", "english", "japanese"),
    [
        ("json", '{"a": "Tray", "b": "Door", "c": "Lid"}', '{"c": "蓋", "a": "トレイ"}'),
        ("yml", "en: {a: Tray, b: Door, c: Lid}", "ja: {c: 蓋, a: トレイ}"),
        (
            "xml",
            '<resources><string name="a">Tray</string><string name="b">Door</string><plurals '
            'name="c"><item quantity="one">Lid</item></plurals></resources>',
            '<resources><plurals name="c"><item quantity="other">蓋</item></plurals>'
            '<string name="a">トレイ</string></resources>',
        ),
    ],
)
def test_two_bundles_align_by_key(write, extension, english, japanese):
    source, target = write(f"en.{extension}", english), write(f"ja.{extension}", japanese)
    with ParallelReader("en", {source: [Translation("ja", target)]}) as reader:
        (reading,) = reader.read([source])
    assert [block.translations[0].text for block in reading.blocks()] == ["トレイ", "", "蓋"]
