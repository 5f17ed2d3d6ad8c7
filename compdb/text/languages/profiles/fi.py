from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "fi",
    "Finnish",
    function_words=words(
        "aikana aina älä ei eivät ennen että ettei he ilman ja jälkeen joka jos jotka jotta "
        "kaikki kanssa koska kuin kun mukaan mutta myös ne niin ole oli olla on ovat se sekä "
        "sen sitä tai tämä tämän tätä täytyy vain voi voidaan"
    ),
    is_western=True,
    closed_compounds=True,
    conjunctions=words("ja tai"),
    stacks_endings=True,
)
