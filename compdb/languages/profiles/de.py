from compdb.languages.base import Profile, words
from compdb.languages.citation import german

PROFILE = Profile(
    "de",
    "German",
    pipeline="de_core_news_md",
    function_words=words(
        "aber alle als also am an auch auf aus bei beim bis bitte da darf das dass dem den der "
        "des die diese dieser dieses durch ein eine einem einen einer eines er es für haben hat "
        "ich ihr ihre im in ist kann keine können man mit muss müssen nach nicht noch nur oder "
        "ohne sein sich sie sind so über um und unter vom von vor während war was wenn werden "
        "wie wir wird wurde zu zum zur"
    ),
    is_western=True,
    conjunctions=words("bzw oder sowie und"),
    closed_compounds=True,
    resembles="nl",
    stop_words=words(
        "ab ans aufs bzw dabei damit dann deren dessen diesem diesen du hier ihrem ihren ihrer "
        "ihres ins je jede jedem jeden jeder jedes kein keinen ob seine seinen seiner soll sollen "
        "sowie welche welchem welchen welcher welches wurden zwischen"
    ),
    stray_endings="s",
    inflections=words("e em en ens er ern es n nen ns s se sen ses"),
    stem_changes=(("(?:um|us|a)$", "en"), ("[ei]x$", "izes"), ("e([lr])$", r"\1")),
    derivations=words("ation bar ieren ierung isch lich t ung"),
    linking_words=words(
        "an das dem den der des die ein eine einem einen einer eines fur vom von zum zur"
    ),
    capitalises_nouns=True,
    cite=german.cite,
)
