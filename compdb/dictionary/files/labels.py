"""What a column's heading, or the name of a termbase's field, says that it holds."""

import re
from dataclasses import dataclass
from functools import lru_cache

from compdb.dictionary.files.vocabulary import find_mark, squash
from compdb.text.languages.tags import find_language, normal_tag

# Before a heading, this keeps the column as it is, whatever its name would otherwise mean.
KEEP = "field:"
# Each name is in lower case, without spaces and punctuation.
_NAMES = {
    "term": "term terms sourceterm sourceterms sourcetext terme termes termen benennung begriff "
    "headword candidate compound compounds preferredterm tterm",
    "source": "source",
    "translation": "translation translations target targetterm targettext übersetzung traduction "
    "vertaling preferredtranslation approvedtranslation",
    "synonym": "synonym synonyms synonyme synonymes admitted alternative alternatives variations",
    "language": "language lang locale targetlanguage targetlang lcode",
    "source_language": "sourcelanguage sourcelang",
    # Markers. A blank status leaves a row undecided; a blank usage says nothing.
    "status": "status decision statut estado entscheidung approval approvalstatus freigabe",
    "usage": "usage usagestatus administrativestatus normativeauthorization acceptability "
    "acceptabilityrating evaluation tevaluation verwendung gebrauch",
    # Most likely a marker, on a scale of the file's own.
    "graded": "rating grade state stage lifecycle quality validity verdict recommendation "
    "trafficlight ampel bewertung zustand gültigkeit",
    "flags": "flags terminfo weblateflags",
    "approved": "approved approve accepted accept ok keep valid validated verified confirmed "
    "include included use isterm correct allowed permitted active freigegeben genehmigt "
    "akzeptiert erlaubt validé approuvé accepté goedgekeurd aprobado",
    "rejected": "rejected reject exclude excluded ignore discard delete",
    "forbidden": "forbidden forbiddenterm forbiddenterms forbiddentranslation "
    "forbiddentranslations deprecated obsolete donotuse dontuse notrecommended avoid banned "
    "prohibited blacklist blacklisted blocklist blocked nonterm verboten interdit verboden",
    "preferred": "preferred bevorzugt",
    "do_not_translate": "donottranslate donttranslate dnt nontranslatable untranslatable "
    "notranslate nichtübersetzen nepastraduire",
    "translatable": "translatable translate translationneeded",
    # What is said about a term.
    "note": "note notes comment comments remark remarks description explanation usagenote "
    "kommentar anmerkung commentaire opmerking",
    "definition": "definition def définition definitie definición",
    "part_of_speech": "partofspeech pos wordclass wortart woordsoort catégoriegrammaticale",
    "domain": "domain domains edomains subject subjectfield subjectarea fachgebiet sachgebiet "
    "domaine domein vakgebied dominio",
    "acronym": "acronym abbreviation abbr abkürzung akronym acronyme sigle abréviation afkorting",
    "long_form": "longform fullform expansion vollform langform",
    "term_type": "termtype ttype",
    "id": "id externalid termid",
    "concept_id": "conceptid entryid cid eid",
    "concept": "concept",
    "candidate_id": "candidateid",
    "synonym_usage": "synonymusage",
    "as_exported": "asexported",
    # What an export adds from the corpus. In any other file they are plain fields.
    "derived": "frequency documents probability lnlambda example variants kind confidence "
    "suggestedby",
    "suggestion": "suggestion",
    "more_suggestions": "moresuggestions",
    "take": "take",
    "stored_as": "storedas",
    # Yes or no, but no decision; and short headings that would pass for language codes.
    "kept": "case casesensitive matchcase exact exactmatch mi rfc no nr termno",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_LEVEL = re.compile("^(concept|entry|term|is|x)")
# An export heads these columns with any tag that the dictionary holds, known or not.
_EXPORTED = re.compile(
    "(translation|admitted|forbidden|suggestion|more_suggestions|confidence|suggested_by|take|stored_as)"
    "_([a-z0-9_-]+)"
)
_HINTS = {
    "usage": re.compile("status|statut|authori[sz]ation|verwendbar|zulässig"),
    "forbidden": re.compile(
        "forbid|verbot|deprecat|blacklist|blocklist|donotuse|prohibit|negativ(eterm|benennung)"
    ),
    "approved": re.compile(
        "(?<!un)(?<!not)(approved|accepted)$|^approvedby(the)?(client|customer)$|^use(in|for)mt$"
    ),
}


@dataclass(frozen=True, slots=True)
class Label:
    """The meaning of a heading. One that only names a language has the role `text`."""

    role: str
    language: str | None = None


@lru_cache(maxsize=4096)
def read_label(name: str) -> Label | None:
    """The meaning of `Status`, `German 2`, `forbidden_de` or `Term [en]`; None if it is unknown."""
    text = " ".join(name.casefold().removeprefix(">>l<<").strip(" :*?").split())
    if text.startswith(KEEP):
        return Label("kept")
    text = re.sub(r"(?<=\D)[ ._]?\d\d?$", "", text) if not find_language(text) else text
    if role := _role(text):
        return Label(role)
    if language := find_language(text):
        return Label("text", language)
    if len(text) > 60:
        return None
    for gap in re.finditer(r"[ _:(\[-]+", text):
        first, second = text[: gap.start()], text[gap.end() :]
        if gap[0][-1] in "([":
            second = second[:-1]
        for word, rest in ((first, second), (second, first)):
            if (role := _role(word)) and (language := find_language(rest)):
                return Label(role, language)
    if (exported := _EXPORTED.fullmatch(text)) and (language := normal_tag(exported[2])):
        return Label(_ROLES[squash(exported[1])], language)
    return None


@lru_cache(maxsize=4096)
def guess_label(name: str) -> Label:
    """As `read_label`, but a name such as `Workflow status` counts too. The rest are `other`."""
    if label := read_label(name):
        return label
    role = next((role for role, hint in _HINTS.items() if hint.search(squash(name))), "other")
    if role == "other" and find_mark(name) == "forbidden":
        role = "forbidden"
    bracketed = re.search(r"[(\[]([^()\[\]]+)[)\]]$", name)
    named = [word for word in re.split(r"[\W_]+", name) if len(word) > 3 and role != "other"]
    languages = map(find_language, [bracketed[1], *named] if bracketed else named)
    return Label(role, next(filter(None, languages), None))


def _role(text: str) -> str | None:
    word = squash(text)
    if role := _ROLES.get(word):
        return role
    # "Entry_Domain" is a domain, but "Term source" holds no terms.
    role = _ROLES.get(_LEVEL.sub("", word))
    return None if role in ("term", "source", "translation", "id") else role
