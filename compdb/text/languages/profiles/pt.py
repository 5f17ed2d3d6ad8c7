from compdb.text.languages.base import Genders, Profile, words
from compdb.text.languages.citation import romance

PROFILE = Profile(
    "pt",
    "Portuguese",
    function_words=words(
        "a à antes ao aos após as até cada com como da das de depois deve do dos durante e é em "
        "entre esta está este foi mais mas na não nas no nos nunca o os ou para pela pelo pode "
        "por quando que são se sem ser seu sobre sua também tem todos um uma você"
    ),
    is_western=True,
    head_first=True,
    resembles="fr",
    conjunctions=words("e ou"),
    stem_changes=(("ao$", "oes"), ("l$", "is"), ("m$", "ns")),
    linking_words=words("a as da das de do dos o os para um uma"),
    cite=romance.cite_portuguese,
    genders=Genders("o", "a", "as", "amente"),
    adjective="[ai]dos?|(?:iv|os|ic)os?",
    infinitive="[aei]r",
)
