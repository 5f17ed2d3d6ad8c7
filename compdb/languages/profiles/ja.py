from compdb.languages.base import Profile, words

# Each kanji and hiragana is a word. These hiragana are particles, or end a verb.
PROFILE = Profile(
    "ja",
    "Japanese",
    stop_words=words("の を に は が と で も や へ て ま す る"),
    linking_words=words("の"),
)
