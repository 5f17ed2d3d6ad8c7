from compdb.text.languages.base import Profile, words

# Each character is a word. Most particles also occur inside terms, so few are listed.
PROFILE = Profile(
    "zh",
    "Chinese",
    stop_words=words("的 了 您 你 或 是 这 這 该 該 此 将 將 也 都 吗 嗎"),
    linking_words=words("的"),
)
