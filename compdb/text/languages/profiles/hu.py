from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "hu",
    "Hungarian",
    function_words=words(
        "a akkor alatt amely amikor az azt be csak de egy el előtt és ez ezt fel ha hogy is "
        "kell ki között lehet már meg minden mint ne nélkül nem soha szerint után vagy van volt"
    ),
    stacks_endings=True,
)
