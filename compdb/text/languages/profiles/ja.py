from compdb.text.languages.base import Profile, words

# Each kanji and hiragana is a word. These hiragana are particles.
PROFILE = Profile(
    "ja",
    "Japanese",
    stop_words=words("の を に は が と で も や へ"),
    linking_words=words("の"),
    infinitive="する|[うくぐすつぶむる]",
)
