from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "tr",
    "Turkish",
    function_words=words(
        "ama ancak asla ayrıca bir bu çok da daha de değil eğer en gibi göre her için ile ise "
        "kadar ki ne o olan olarak önce sadece sonra tüm var ve veya ya"
    ),
    stem_changes=(("k$", "g"), ("p$", "b"), ("t$", "d"), ("s?[iıu]$", "")),
    has_dotless_i=True,
    stacks_endings=True,
    infinitive="m[ae]k",
)
