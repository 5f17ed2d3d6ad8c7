from compdb.text.languages.base import Lookup, Profile, words
from compdb.text.languages.citation import dutch
from compdb.text.languages.clues import Clues

_PLURALS = (("heden", "heid"), ("'s", ""), ("s", ""), ("en", ""), ("n", ""))
_INVARIABLE = {
    "deze", "onze", "alle", "ze", "je", "we", "de", "te", "een", "geen", "tussen", "binnen",
    "buiten", "boven", "tegen", "beneden", "even", "toen", "zoals", "als", "eens", "anders",
    "steeds", "tijdens", "volgens", "worden", "hebben", "kunnen", "zullen", "moeten",
}  # fmt: skip


def _lemma(word: str, lookup: Lookup) -> str:
    if len(word) < 4 or word in _INVARIABLE or not word.endswith(("en", "ën", "s", "e")):
        return word
    if lookup(word + "s") == word:
        return word  # "keten" is a singular, and no plural of "keet"
    if known := lookup(word):
        is_infinitive = known.endswith("en") and word.endswith(("te", "de", "ten", "den"))
        is_ending = known[:2] == word[:2] and len(known) <= len(word) and not is_infinitive
        return known if is_ending else word
    for cut in range(2, len(word) - 4):
        if lookup(word[cut:]):
            return word[:cut] + _lemma(word[cut:], lookup)
    return word.removesuffix("'s")


_CLUES = Clues(
    naming=words("genaamd heet heten term zogeheten zogenaamd zogenoemd"),
    widgets=words("dialoog dialoogvenster knop menu pictogram tab tabblad vak venster werkbalk"),
    widget_first=True,
    clicking=words("druk kies kiest klik klikt selecteer selecteert"),
    links=(words("van"),),
    vectors="nl_core_news_md",
    examples={
        "vague_modifier": """
            ander zelfde dezelfde verschillend divers enkel bepaald dergelijk veel weinig meer meest
            eigen nieuw oud goed best beter slecht groot groter grootst klein kleiner belangrijk
            belangrijkst voornaamst aanzienlijk relevant passend geschikt voldoende nodig
            noodzakelijk mogelijk beschikbaar bijzonder specifiek gegeven volgend bovenstaand vorig
            laatst eerst eerste tweede derde verder extra vergelijkbaar heel geheel algemeen gewoon
            typisch gebruikelijk eenvoudig makkelijk moeilijk duidelijk recent bestaand toekomstig
            huidig betreffend hoger lager hoogst juist nuttig enig talrijk essentieel uitstekend
            perfect echt vereist gewenst voorgesteld zogenaamd betrokken genoemd mooi eventueel
            meerdere afzonderlijk correct verkeerd onjuist voorgaand overig
        """,
        "vague_noun": """
            ding manier wijze geval voorbeeld soort type aantal hoeveelheid deel aspect feit reden
            doel resultaat gebruik behoefte kwestie probleem vraag idee punt basis opzicht kader
            context mate reeks meerderheid rest belang mogelijkheid kans verschil voordeel nadeel
            aanpak situatie omstandigheid effect toename afname verandering gebrek aanwezigheid
            afwezigheid rol term einde begin detail informatie overzicht samenvatting aandacht
            rekening plaats middel doelstelling poging keuze optie verbetering vergelijking
            ontwikkeling ervaring kennis niveau waarde grootte kwaliteit mens persoon gevolg
            betrekking gebied keer
        """,
        "document": """
            figuur fig tabel hoofdstuk sectie paragraaf pagina bijlage artikel noot voetnoot
            referentie editie auteur rapport verslag proefschrift studie boek tijdschrift
            conferentie inleiding conclusie voorwoord schema illustratie afbeelding grafiek formule
            lijst titel lid
        """,
        "time": """
            jaar maand week dag uur minuut vandaag gisteren decennium eeuw januari februari april
            juni juli augustus september oktober november december maandag vrijdag zondag ochtend
            avond datum moment
        """,
        "place": """
            frankrijk duitsland spanje italië canada china japan india brazilië australië zweden
            polen mexico europa azië afrika amerika londen parijs berlijn amsterdam antwerpen
            utrecht europees amerikaans frans duits brits chinees spaans italiaans nederlands
            belgisch russisch afrikaans land stad
        """,
        "name": """
            jan piet david michiel maria anna kees robert jansen peeters bakker visser smit schmidt
            martin thomas sophie richard willem microsoft sony toyota ibm philips bv universiteit
            instituut
        """,
        "plain_verb": """
            maken nemen geven krijgen tonen zien vinden weten denken willen lijken bieden omvatten
            beschouwen beschrijven volgen toelaten vereisen zorgen bereiken blijven voorkomen
            blijken proberen helpen houden beginnen noemen bespreken uitleggen bevatten gemaakt
            genomen getoond gezien gevonden beschouwd beschreven verkregen gebruikt maakt geeft
            blijkt komt gaat staat
        """,
        "formal": """
            analyse beoordeling evaluatie uitvoering toepassing oprichting realisatie bijdrage
            beschrijving definitie uitleg bespreking identificatie voorbereiding selectie bepaling
            indicatie waarneming interpretatie aanbeveling vereiste activiteit strategie initiatief
            prioriteit principe concept criterium factor element kenmerk perspectief uitkomst impact
            invloed tendens complexiteit beschikbaarheid
        """,
        "classifying": """
            hydraulisch pneumatisch thermisch magnetisch optisch akoestisch moleculair cellulair
            arterieel neuraal digitaal binair lineair nucleair atomair organisch fiscaal monetair
            statutair contractueel gemeentelijk maritiem agrarisch seismisch vulkanisch syntactisch
            harmonisch coaxiaal centrifugaal intraveneus viraal bacterieel polair spectraal
            parlementair
        """,
        "passing": """
            huidig geselecteerd opgegeven gekozen gewijzigd bijgewerkt aangemaakt gegenereerd
            geïnstalleerd geladen opgeslagen geopend gesloten toegevoegd verwijderd weergegeven
            gedefinieerd ingesteld ingeschakeld ingevoerd ontvangen bijbehorend aangesloten
            ontbrekend onbekend ongeldig geldig leeg oorspronkelijk origineel uiteindelijk tijdelijk
            speciaal standaard normaal geavanceerd optioneel aangepast lokaal extern intern linker
            rechter bovenste onderste rood groen blauw geel wit zwart lang kort hoog laag volledig
            gedeeltelijk exact maximaal minimaal totaal gemiddeld beschadigd versleten vuil defect
            modern
        """,
        "generic": """
            optie parameter instelling opdracht commando functie mogelijkheid methode modus
            bewerking proces procedure stap actie taak item element object naam bestand gegeven
            programma toepassing software hulpmiddel systeem versie ondersteuning configuratie
            informatie bericht fout waarschuwing status eigenschap argument veld formaat uitvoer
            invoer inhoud tekst regel positie locatie richting kant gedrag gebruiker
        """,
        "widget": """
            knop menu submenu dialoog dialoogvenster venster tab tabblad paneel werkbalk pictogram
            vak keuzevakje schuifregelaar scherm pagina weergave wizard cursor
        """,
    },
)

PROFILE = Profile(
    "nl",
    "Dutch",
    pipeline="nl_core_news_md",
    function_words=words(
        "aan al alle als bij daar dan dat de den der deze die dit door dus een en er geen had "
        "hebben heeft het hij hun ik in is je kan kunnen kunt maar me meer men met moet moeten "
        "na naar niet nog nooit of om onder ook op over te tijdens tot tussen u uit uw van voor "
        "voordat waar wanneer was wat we wel werd worden wordt zal ze zich zij zijn zo zoals "
        "zonder"
    ),
    is_western=True,
    conjunctions=words("en of"),
    plural_endings=_PLURALS,
    lemma=_lemma,
    closed_compounds=True,
    stop_words=words("elk elke hier hoe per waarin waarmee welke wilt zodat zullen"),
    stemmer="dutch_porter",
    stray_endings="s",
    inflections=words("e en er eren es n s"),
    stem_changes=(
        (r"([aeou])\1(.)$", r"\1\2"),
        (r"(?<![aeiou])([aeou])([^aeiou])$", r"\1\1\2"),
        ("([^aeiou])$", r"\1\1"),
        (r"(.)\1$", r"\1"),
        ("s$", "z"),
        ("f$", "v"),
        ("heid$", "heden"),
        ("um$", "a"),
    ),
    negations=words("on"),
    prefixes=words("aan af be ge her in ont op toe uit ver"),
    loose_prefixes=words("bij door mee na om onder over tegen voor"),
    infinitive="en",
    prefixes_float=True,
    verb_infixes=words("ge"),
    derivations=words("atie baar eren ering ing isch t"),
    participles=words("d de e eerd en end"),
    linking_words=words("de der een het van voor"),
    cite=dutch.cite,
    cites_by_usage=True,
    clues=_CLUES,
)
