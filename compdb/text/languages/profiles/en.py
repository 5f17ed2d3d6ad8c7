import re

from compdb.text.languages.base import Lookup, Profile, singulars_of, words
from compdb.text.languages.clues import Clues

_PLURALS = (
    ("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("es", "is"), ("ices", "ex"),
    ("ices", "ix"), ("i", "us"), ("ae", "a"), ("a", "on"), ("men", "man"), ("ren", ""),
    ("eet", "oot"), ("eeth", "ooth"), ("ice", "ouse"), ("zes", ""),
)  # fmt: skip
_PLURAL_ENDINGS = tuple(many for many, _ in _PLURALS)
# Where the dictionary prefers a verb or an archaic spelling to the noun of a manual.
_NOUNS = {
    "axes": "axis", "leaves": "leaf", "halves": "half", "shelves": "shelf", "calves": "calf",
    "lenses": "lens", "diagnoses": "diagnosis", "maxima": "maximum", "minima": "minimum",
    "spectra": "spectrum", "quanta": "quantum", "strata": "stratum",
}  # fmt: skip
_SINGULARS = {
    "bios", "does", "hers", "ours", "theirs", "yours", "whereas", "besides",
}  # fmt: skip


def _lemma(word: str, lookup: Lookup) -> str:
    if word in _NOUNS:
        return _NOUNS[word]
    if not word.endswith(_PLURAL_ENDINGS) or len(word) < 3 or "'" in word or word in _SINGULARS:
        return word
    if word.endswith(("sses", "xes")) and lookup(word[:-2]):
        return word[:-2]  # the dictionary has "masse" and "fixe"
    if known := lookup(word):
        return known if known in singulars_of(word, _PLURALS) else word
    # An unknown closed compound inflects like its head: "subdirectories", "heatsinks".
    for cut in range(2, len(word) - 4):
        if lookup(word[cut:]):
            return word[:cut] + _lemma(word[cut:], lookup)
    if re.search(r"(?:x|ch|sh|ss)es$", word):
        return word[:-2]
    # With no vowel it is an abbreviation ("dns", "https"), whose s is seldom a plural.
    is_plural = re.fullmatch(r"\w*[aeiou]\w*(?<![isf])s", word) and not word.endswith("ous")
    return word[:-1] if is_plural and len(word) > 3 else word


_CLUES = Clues(
    naming=words("call called dubbed known named referred so-called term termed"),
    widgets=words("box button checkbox dialog icon menu pane panel submenu tab toolbar window"),
    clicking=words("choose choosing click clicking press pressing select selecting tap"),
    prepositions=words("in on over through"),
    inflected_verb="(?<!e)ed|...ing",
    links=(words("of"),),
    vectors="en_core_web_md",
    examples={
        "vague_modifier": """
            other same different various several certain such many few more most much own new old
            good best better bad great large larger largest small smaller big important main major
            significant relevant appropriate adequate sufficient necessary possible available
            particular specific given following above previous next last first second third further
            additional similar whole entire overall general common typical usual simple easy
            difficult clear obvious recent existing future present actual respective corresponding
            considerable substantial little higher lower highest lowest greater increased increasing
            proper suitable useful likely only very numerous individual single key essential
            excellent perfect real true slight latter former resulting required desired proposed
            so-called concerned related using including based used aforementioned interesting nice
            multiple separate distinct correct wrong incorrect preceding subsequent remaining
            whatever enough
        """,
        "vague_noun": """
            thing way case example instance kind sort type number amount lot part aspect fact reason
            purpose result use need matter issue problem question idea point view basis regard
            respect context extent range variety majority rest importance possibility opportunity
            difference advantage disadvantage benefit approach situation circumstance effect
            increase decrease change lack presence absence role term addition order end beginning
            detail information overview summary consideration attention account place manner mean
            goal aim objective effort attempt choice option improvement comparison development
            experience knowledge level value size quality people person other
        """,
        "document": """
            figure fig table chapter section paragraph page appendix annex article note footnote
            reference volume edition author paper report thesis study book journal proceeding
            conference introduction conclusion abstract preface diagram illustration picture graph
            equation list title subparagraph
        """,
        "time": """
            year month week day hour minute today yesterday decade century january february april
            june july august september october november december monday friday sunday morning
            evening date moment
        """,
        "place": """
            france germany spain italy canada china japan india brazil australia sweden poland
            mexico europe asia africa america london paris berlin rome tokyo texas california
            scotland european american french german british chinese spanish italian dutch swedish
            russian asian african country city
        """,
        "name": """
            john peter david michael mary anna james robert smith johnson miller wilson brown taylor
            schmidt martin thomas susan richard anderson microsoft sony toyota ibm inc ltd
            university institute
        """,
        "plain_verb": """
            make take give get show see find know think want seem become provide include consider
            describe follow allow require ensure obtain achieve remain occur appear need try help
            keep start begin continue mean mention discuss explain depend involve contain made taken
            given shown seen found provided considered described obtained making taking giving
            providing showing shows makes
        """,
        "formal": """
            analysis assessment evaluation implementation application establishment creation
            achievement contribution description definition explanation discussion identification
            preparation provision selection determination indication observation interpretation
            recommendation requirement activity framework strategy initiative priority principle
            concept criterion factor element feature characteristic perspective outcome consequence
            impact influence tendency complexity availability
        """,
        "classifying": """
            hydraulic pneumatic thermal magnetic optical acoustic molecular cellular renal pulmonary
            arterial spinal neural digital binary linear orthogonal nuclear atomic organic aqueous
            fiscal monetary statutory contractual municipal maritime agricultural seismic volcanic
            orbital syntactic harmonic ferrous coaxial centrifugal intravenous viral bacterial polar
            spectral parliamentary actuarial
        """,
        "passing": """
            current selected specified chosen modified updated changed created generated installed
            loaded saved stored opened closed added removed deleted displayed shown listed defined
            configured enabled disabled entered returned received associated attached connected
            matching missing unused unknown invalid valid empty original final initial temporary
            special standard normal regular ordinary basic advanced optional alternative extra
            custom default remote local external internal left right top bottom upper middle red
            green blue yellow white black long short high low full complete partial exact maximum
            minimum total average damaged worn dirty clean loose faulty older newer modern
        """,
        "generic": """
            option parameter setting command function feature method mode operation process
            procedure step action task item entry element object name file data program application
            software tool utility system version support configuration information message error
            warning status state property attribute argument flag field format output input content
            text line area position location direction side end behavior behaviour usage user
        """,
        "widget": """
            button menu submenu dialog dialogue window tab pane panel toolbar icon checkbox box
            slider dropdown screen page view wizard sidebar scrollbar popup tooltip cursor
        """,
    },
)

PROFILE = Profile(
    "en",
    "English",
    pipeline="en_core_web_sm",
    function_words=words(
        "a about after all also an and any are as at be been before between but by can could do "
        "does each for from had has have he her his how i if in into is it its may me more must "
        "my no not of on only or other our out over she should so such than that the their them "
        "then there these they this those to under up was we were when where which while who "
        "will with without would you your"
    ),
    is_western=True,
    conjunctions=words("and or"),
    clitics=r"(?i)(.+?)(n['’]t|['’](?:s|re|ve|ll|d|m))|(can)(not)",
    pipeline_lists_nouns=True,
    particles=words("away back down in off on out over through up"),
    slashed_words=words(
        "client/server date/time input/output key/value master/slave name/value "
        "plus/minus publish/subscribe push/pull read/write request/response "
        "send/receive start/stop transmit/receive true/false"
    ),
    plural_endings=_PLURALS,
    lemma=_lemma,
    lemmas_find_terms=True,
    gerund="ing",
    linking_words=words("a an of the"),
    clues=_CLUES,
    inflections=words("s es"),
    participles=words("ed"),
    derivations=words("ation e ed ing ion ment"),
    stem_changes=(
        ("y$", "ie"),
        ("fe?$", "ve"),
        ("[ei]x$", "ice"),
        ("is$", "es"),
        ("oot(h?)$", r"eet\1"),
    ),
)
