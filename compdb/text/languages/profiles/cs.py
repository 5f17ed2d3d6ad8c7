from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "cs",
    "Czech",
    function_words=words(
        "a aby ale až během bez by být do i jak jako je jeho jen jsou k když ke která které "
        "který může musí na ne nebo není nikdy o od po pod pokud pouze před při pro s se si tak "
        "také tento to u v ve z za ze že"
    ),
    conjunctions=words("a nebo"),
    aspect_prefixes=words("na po s u z za"),
    adjective="[íý]",
    infinitive="(?:ova|nou|[aeěi])t",
)
