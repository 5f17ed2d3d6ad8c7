from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "sv",
    "Swedish",
    function_words=words(
        "alla aldrig är att av bara de den denna det detta din du efter eller en ett får finns "
        "för före från har här i inte innan kan måste med men mellan mot när och också om på så "
        "sig ska som till under upp ut utan vara vi vid"
    ),
    is_western=True,
    closed_compounds=True,
    conjunctions=words("eller och"),
    prefixes=words("an av be in upp ut"),
    loose_prefixes=words("for med om over till under"),
    stem_changes=(("e([lnr])$", r"\1"),),
)
