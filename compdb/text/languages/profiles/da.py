from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "da",
    "Danish",
    function_words=words(
        "af aldrig alle at blive bliver de den denne der det dette din du efter eller en er et "
        "for før fra har hvis hvor i ikke inden kan kun må med mellem men mod når og også om op "
        "på så sig skal som til ud uden under være ved vi"
    ),
    is_western=True,
    closed_compounds=True,
    conjunctions=words("eller og"),
    prefixes=words("af an be ind op ud"),
    loose_prefixes=words("for med om over til under"),
    stem_changes=(("e([lnr])$", r"\1"),),
)
