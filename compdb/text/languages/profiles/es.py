from compdb.text.languages.base import Genders, Profile, words
from compdb.text.languages.citation import romance

PROFILE = Profile(
    "es",
    "Spanish",
    function_words=words(
        "a al antes cada como con cuando de debe deben del desde después donde durante e el en "
        "entre es esta está están estas este esto estos ha han hasta hay la las le lo los más "
        "me muy ni no nunca o para pero por puede pueden que se ser si sin sobre son su sus "
        "también todo todos un una uno y ya"
    ),
    is_western=True,
    head_first=True,
    resembles="fr",
    stop_words=words("aquí cual cuales esa ese les qué tu u unas unos"),
    stray_endings="e",
    conjunctions=words("e o u y"),
    inflections=words("a as e es o os s"),
    stem_changes=(("z$", "c"), ("c$", "z")),
    derivations=words("acion amiento ar imiento"),
    participles=words("a ada ado e icion ida ido o"),
    linking_words=words("a al de del el en la las los para un una"),
    cite=romance.cite_spanish,
    genders=Genders("o", "a", "as", "amente"),
    adjective="[ai]dos?|(?:iv|os|ic)os?",
    infinitive="[aei]r(?:se)?",
)
