from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "nb",
    "Norwegian",
    function_words=words(
        "å aldri alle at av bare bli blir de den denne der det dette din du eller en er et "
        "etter for før fra har hvis hvor i ikke kan kun må med mellom men mot når og også om "
        "opp på så seg skal som til under ut uten være ved vi"
    ),
    is_western=True,
    closed_compounds=True,
    stemmer="norwegian",
    conjunctions=words("eller og"),
    prefixes=words("an av be inn opp ut"),
    loose_prefixes=words("for med om over til under"),
    stem_changes=(("e([lnr])$", r"\1"),),
)
