"""The commonest function words of the languages that multilingual manuals tend to hold."""

# Code, name and words. A word belongs under every language in which it is common.
_LANGUAGES = (
    (
        "en",
        "English",
        "a about after all also an and any are as at be been before between but by can could do "
        "does each for from had has have he her his how i if in into is it its may me more must my "
        "no not of on only or other our out over she should so such than that the their them then "
        "there these they this those to under up was we were when where which while who will with "
        "without would you your",
    ),
    (
        "fr",
        "French",
        "a à afin ainsi après au aucun aussi autre aux avant avec ce cela ces cet cette chaque "
        "comme dans de depuis des doit doivent donc dont du elle elles en entre est et été être il "
        "ils jamais je la le les leur leurs lors lorsque ma mais me même ne ni non nous on ont ou "
        "où par pas pendant peut peuvent plus pour puis que qui sa sans se ses si son sont sous "
        "sur tous tout toute toutes très un une vers vos votre vous y",
    ),
    (
        "de",
        "German",
        "aber alle als also am an auch auf aus bei beim bis bitte da darf das dass dem den der des "
        "die diese dieser dieses durch ein eine einem einen einer eines er es für haben hat ich "
        "ihr ihre im in ist kann keine können man mit muss müssen nach nicht noch nur oder ohne "
        "sein sich sie sind so über um und unter vom von vor während war was wenn werden wie wir "
        "wird wurde zu zum zur",
    ),
    (
        "nl",
        "Dutch",
        "aan al alle als bij daar dan dat de den der deze die dit door dus een en er geen had "
        "hebben heeft het hij hun ik in is je kan kunnen kunt maar me meer men met moet moeten na "
        "naar niet nog nooit of om onder ook op over te tijdens tot tussen u uit uw van voor "
        "voordat waar wanneer was wat we wel werd worden wordt zal ze zich zij zijn zo zoals "
        "zonder",
    ),
    (
        "es",
        "Spanish",
        "a al antes cada como con cuando de debe deben del desde después donde durante e el en "
        "entre es esta está están estas este esto estos ha han hasta hay la las le lo los más me "
        "muy ni no nunca o para pero por puede pueden que se ser si sin sobre son su sus también "
        "todo todos un una uno y ya",
    ),
    (
        "it",
        "Italian",
        "a ad agli ai al alla alle anche che ci come con da dal dalla degli dei del della delle "
        "dello deve di dopo durante e è ed essere gli ha i il in la le lo ma mai ne nei nel nella "
        "non o ogni per più prima può quando questa questo se senza si sono su sua sul sulla suo "
        "tra tutti un una uno viene",
    ),
    (
        "pt",
        "Portuguese",
        "a à antes ao aos após as até cada com como da das de depois deve do dos durante e é em "
        "entre esta está este foi mais mas na não nas no nos nunca o os ou para pela pelo pode por "
        "quando que são se sem ser seu sobre sua também tem todos um uma você",
    ),
    (
        "sv",
        "Swedish",
        "alla aldrig är att av bara de den denna det detta din du efter eller en ett får finns för "
        "före från har här i inte innan kan måste med men mellan mot när och också om på så sig "
        "ska som till under upp ut utan vara vi vid",
    ),
    (
        "da",
        "Danish",
        "af aldrig alle at blive bliver de den denne der det dette din du efter eller en er et for "
        "før fra har hvis hvor i ikke inden kan kun må med mellem men mod når og også om op på så "
        "sig skal som til ud uden under være ved vi",
    ),
    (
        "nb",
        "Norwegian",
        "å aldri alle at av bare bli blir de den denne der det dette din du eller en er et etter "
        "for før fra har hvis hvor i ikke kan kun må med mellom men mot når og også om opp på så "
        "seg skal som til under ut uten være ved vi",
    ),
    (
        "fi",
        "Finnish",
        "aikana aina älä ei eivät ennen että ettei he ilman ja jälkeen joka jos jotka jotta kaikki "
        "kanssa koska kuin kun mukaan mutta myös ne niin ole oli olla on ovat se sekä sen sitä tai "
        "tämä tämän tätä täytyy vain voi voidaan",
    ),
    (
        "pl",
        "Polish",
        "a aby ale bez być co czy dla do gdy i ich jak jako jego jej jeśli jest która które który "
        "lub może można na należy nie nigdy o od oraz po pod podczas przed przez przy są się tak "
        "także tego tej ten to tylko tym u w we z za ze że",
    ),
    (
        "cs",
        "Czech",
        "a aby ale až během bez by být do i jak jako je jeho jen jsou k když ke která které který "
        "může musí na ne nebo není nikdy o od po pod pokud pouze před při pro s se si tak také "
        "tento to u v ve z za ze že",
    ),
    (
        "hu",
        "Hungarian",
        "a akkor alatt amely amikor az azt be csak de egy el előtt és ez ezt fel ha hogy is kell "
        "ki között lehet már meg minden mint ne nélkül nem soha szerint után vagy van volt",
    ),
    (
        "ro",
        "Romanian",
        "a acest această al ale are au ca că când care ce cu dacă dar de din după este fără fi "
        "în înainte la mai nu o pe pentru poate prin să sau se și şi sunt trebuie un unei unui",
    ),
    (
        "tr",
        "Turkish",
        "ama ancak asla ayrıca bir bu çok da daha de değil eğer en gibi göre her için ile ise "
        "kadar ki ne o olan olarak önce sadece sonra tüm var ve veya ya",
    ),
)

NAMES = {code: name for code, name, _ in _LANGUAGES}
FUNCTION_WORDS = {code: frozenset(words.split()) for code, _, words in _LANGUAGES}
