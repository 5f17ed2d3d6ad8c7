import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.errors import UsageError
from compdb.text.languages.tags import find_language, serving_languages, tag_parts, target_languages


@pytest.mark.parametrize(
    ("wanted", "stored", "expected"),
    [
        ("de", "de-DE fr", "de-DE"),
        ("de", "de-DE de", "de de-DE"),
        ("de-AT", "de de-AT de-DE", "de-AT de"),
        ("de-AT", "de-DE", ""),
        ("pt", "pt-BR pt-PT", ""),
        ("pt", "pt pt-BR pt-PT", "pt"),
        ("zh", "zh-CN", "zh-CN"),
        ("zh-TW", "zh", ""),
        ("zh", "zh-Hant", ""),
        ("zh-CN", "zh-Hans zh-Hant", "zh-Hans"),
        ("zh", "zh-CN zh-TW", "zh-CN"),
        ("zh-Hant", "zh-CN zh-HK zh-TW", "zh-TW"),
        ("zh-Hans-CN", "zh zh-CN", "zh-CN zh"),
        ("nb-NO", "nn no", "no"),
        ("he", "iw-IL", "iw-IL"),
        ("sr", "sr-Cyrl sr-Latn sh", "sr-Cyrl"),
        ("sr-Latn", "sr sh", "sh"),
        ("qq", "qq-AA", "qq-AA"),
    ],
)
def test_a_language_and_its_only_region_stand_for_each_other(wanted, stored, expected):
    assert serving_languages(wanted, stored.split()) == expected.split()


def test_target_languages_may_be_repeated_or_hold_commas():
    assert target_languages(["DE, pt_br", "German", "fr,"], "en") == ["de", "pt-BR", "fr"]
    assert target_languages(None, "en") == []
    with pytest.raises(UsageError, match="corpus's own"):
        target_languages("de,en-GB", "en")


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("Chinese (Simplified)", "zh-Hans"),
        ("Norwegian_Bokmål", "nb"),
        ("Norwegian (Bokmål)", "nb"),
        ("Farsi", "fa"),
        ("Filipino", "fil"),
        ("fil_PH", "fil-PH"),
        ("iw", "iw"),
    ],
)
def test_languages_are_found_by_name(name, tag):
    assert find_language(name) == tag


def test_sql_compares_tags_as_python_does(corpus):
    tags = st.tuples(
        st.sampled_from(["de", "deu", "zh", "no", "nb", "iw", "he", "sr", "sh", "qq"]),
        st.sampled_from(["", "", "-Latn", "-Hans", "-Hant", "-Cyrl"]),
        st.sampled_from(["", "", "-DE", "-CH", "-CN", "-TW", "-HK", "-ME", "-1996"]),
    ).map("".join)

    @settings(max_examples=150)
    @given(tags, st.lists(tags, unique=True, min_size=10, max_size=25))
    def compare(wanted, stored):
        (row,) = corpus.sql(
            "SELECT *, compdb_internal.serving_languages(%s, %s) AS serving"
            " FROM compdb_internal.tag_parts(%s)",
            [wanted, stored, wanted],
        )
        assert (*row.values(),) == (*tag_parts(wanted), serving_languages(wanted, stored))

    compare()


def test_sql_finds_translations_under_a_tag_that_nobody_stored(corpus):
    corpus.set_translation("valve", "zh-Hans", "阀门")
    corpus.set_translation("valve", "no", "ventil")
    corpus.set_translation("valve", "sr-Latn", "ventil")
    found = {
        tag: [
            row["language"]
            for row in corpus.sql("SELECT * FROM translations_of('valve', %s)", [tag])
        ]
        for tag in ("zh", "ZH_cn", "zh-TW", "nb-NO", "sr", "", "?")
    }
    assert {tag: rows for tag, rows in found.items() if rows} == {
        "zh": ["zh-Hans"],
        "ZH_cn": ["zh-Hans"],
        "nb-NO": ["no"],
    }
