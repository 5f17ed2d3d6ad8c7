from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "pl",
    "Polish",
    function_words=words(
        "a aby ale bez być co czy dla do gdy i ich jak jako jego jej jeśli jest która które "
        "który lub może można na należy nie nigdy o od oraz po pod podczas przed przez przy są "
        "się tak także tego tej ten to tylko tym u w we z za ze że"
    ),
    conjunctions=words("i lub oraz"),
    stem_changes=(
        ("i?e([cklłnr])$", r"\1"),
        ("(?<=[^aeiouy])([klł])[ao]$", r"e\1"),
        ("(?<=[gk])([lł])[ao]$", r"ie\1"),
        ("ka$", "ce"),
        ("ga$", "dze"),
        ("t[ao]?$", "cie"),
    ),
    infinitive="(?:owa|ną|[aeiy])ć",
)
