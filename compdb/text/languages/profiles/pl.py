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
    aspect_prefixes=words("na po s u z za"),
    adjective="[iy]",
    infinitive="(?:owa|ną|[aeiy])ć",
)
