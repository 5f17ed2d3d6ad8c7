from compdb.text.languages.base import Profile, words
from compdb.text.languages.clues import Clues
from compdb.text.languages.segmenters import Segmentation

# In a translation, each kanji and hiragana is a word. These hiragana are particles.
PROFILE = Profile(
    "ja",
    "Japanese",
    pipeline="ja_sudachi_core",
    segmentation=Segmentation("japanese", "ja", ("sudachipy", "sudachidict-core")),
    # Not a stop inside brackets, where the sentence goes on.
    sentence_end=r"(?:[。｡！？]|(?<![0-9０-９Ａ-ｚ])．)++[”’]*+(?![」』)]|[^（]{0,300}）)",
    term_shapes="[NA]{0,4}N",
    clues=Clues(
        quotes=frozenset("「」『』"),
        widgets=words("ボタン タブ メニュ ダイアログ チェックボックス アイコン"),
    ),
    stop_words=words("の を に は が と で も や へ"),
    negations=words("非"),
    affixes=words("的 化 性 お ご"),
    linking_words=words("の"),
    infinitive="する|[うくぐすつぶむる]",
)
