import pytest

from compdb.errors import UsageError
from compdb.text.languages.tags import serving_languages, target_languages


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
    ],
)
def test_a_language_and_its_only_region_stand_for_each_other(wanted, stored, expected):
    assert serving_languages(wanted, stored.split()) == expected.split()


def test_target_languages_may_be_repeated_or_hold_commas():
    assert target_languages(["DE, pt_br", "German", "fr,"], "en") == ["de", "pt-BR", "fr"]
    assert target_languages(None, "en") == []
    with pytest.raises(UsageError, match="corpus's own"):
        target_languages("de,en-GB", "en")
