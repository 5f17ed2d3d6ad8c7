from compdb.text.languages.base import Genders, Profile, words

PROFILE = Profile(
    "it",
    "Italian",
    function_words=words(
        "a ad agli ai al alla alle anche che ci come con da dal dalla degli dei del della delle "
        "dello deve di dopo durante e è ed essere gli ha i il in la le lo ma mai ne nei nel "
        "nella non o ogni per più prima può quando questa questo se senza si sono su sua sul "
        "sulla suo tra tutti un una uno viene"
    ),
    is_western=True,
    head_first=True,
    resembles="fr",
    conjunctions=words("e ed o"),
    linking_words=words("da degli dei del dell della delle dello d di i il l la le lo per un una"),
    stem_changes=(("([cg])[ao]$", r"\1h"),),
    genders=Genders("o", "a", "e", "amente"),
    adjective="(?:[aiu]t|iv|os|ic)[oi]",
    infinitive="[aei]r(?:e|si)",
)
