"""Finds what a term's or a row's fields say about its use. What is not understood is `unclear`."""

import re
from collections import Counter, defaultdict

from msgspec.structs import replace

from compdb.dictionary.files.labels import KEEP
from compdb.dictionary.files.readers.concepts import Concept, Field, ReadingContext, Term
from compdb.dictionary.files.vocabulary import Mark, find_mark, find_truth, squash
from compdb.errors import ReadError
from compdb.text.languages.tags import same_language

# What yes and no mean under a heading.
_SWITCHES: dict[str, tuple[Mark | None, Mark | None]] = {
    "approved": ("accepted", "rejected"),
    "rejected": ("rejected", "accepted"),
    "forbidden": ("forbidden", None),
    "preferred": ("preferred", None),
    "do_not_translate": ("untranslatable", None),
    "translatable": (None, "untranslatable"),
}
DECIDING = ("status", "approved", "rejected")
MARKERS = ("status", "usage", *_SWITCHES)
_CLAUSES = re.compile(r"[.,;!\n(]| [-–] ")
# "Do not use in manuals" is about the term itself, and "Do not use Ventilator" about another.
_WARNS = re.compile(
    r"\b((do not|don't|never) use (this|it|in|for|as|with|any ?more)|no longer (used|valid)"
    r"|(not|never|no longer) (to )?be used|nicht mehr (verwend|benutz|gültig)\w*"
    r"|^\s*(is )?(deprecated|obsolete|superseded|forbidden|veraltet) (since|as of|in|by|seit|ab)"
    r"|^\s*(wrong|incorrect|bad|old|outdated|falsche|alte) (translation|term|übersetzung)\s*$"
    r"|^\s*((replaced|superseded) (by|with)|ersetzt durch|remplacée? par|falsch\s*$)"
    r"|^\s*(not (yet )?approved( yet)?|unapproved|(awaiting|pending) approval)\s*$"
    r"|^\s*mistranslat\w+\s*$)\b",
    re.IGNORECASE,
)
# A remark that someone has turned the row down, unlike "a rejected packet is sent again".
_REJECTS = re.compile(
    r"\b((reject|declin|refus|veto|disapprov|bann|block)ed|turned down"
    r"|(not|never) (yet |been )*(approved|accepted|allowed|wanted)|abgelehnt|verworfen|gesperrt"
    r"|zurückgewiesen|nicht (freigegeben|akzeptiert|genehmigt|gewünscht|erwünscht|verwenden)"
    r"|(rejet|refus|non valid)ée?|afgewezen|afgekeurd|rechazad[oa]|rifiutat[oa])"
    r"( (by|in|on|at|as|during|after|because|for|vo[nm]|durch|[ai]m|par|door|por|dal?|it|this)\b"
    r"|\W*$|:| \d)"
    r"|\b(client|customer|reviewer|kunde)s? (has |have )?(reject|refus|declin|veto|dislike|object"
    r"|(does|do|did) ?n[o'’]t (want|like|accept)|(says?|said) no\b|lehnt)",
    re.IGNORECASE,
)
# A note that opens with such a remark and quotes nothing cannot be about some other word.
_IS_REJECTED = re.compile(
    rf"(?!.*[:\"“„«]|not (yet|been)|block|gesperrt)(the |was |vo[nm] \w+ )?({_REJECTS.pattern})",
    re.IGNORECASE,
)
_GRADE = re.compile(
    "(preferred|approved|admitted|forbidden|deprecated|bevorzugt|verboten|freigegeben|draft"
    "|unapproved|unverified|pending|proposed|(in|under|needs)review|entwurf)(term)?"
)
_MAX_GRADES = 12
# In a field of any name: "not for customers", "legacy".
_RESERVATION = re.compile(r"(not|never|no longer|nicht|nie) |(legacy|old)$", re.IGNORECASE)
_COLOUR = re.compile("colou?r|farbe", re.IGNORECASE)
_TRAFFIC_LIGHTS: dict[str, Mark] = dict.fromkeys(("green", "grün"), "accepted")
_FORBIDDING_NAME = re.compile(
    "forbid|verbot|deprecat|obsolete|banned|bl[ao]cklist|donotuse|dontuse|prohibit|interdit"
)
_PROSE_WORDS = 4


def marks_of(fields: list[Field], place: str, context: ReadingContext) -> set[Mark]:
    if not fields:
        return set()
    found: set[Mark | None] = set()
    for field in fields:
        if not field.value:
            found.add("undecided" if field.role in DECIDING else None)
        elif field.role in MARKERS and not is_prose(field, fields):
            found |= _explicit(field, place, context)
        elif field.role == "graded":
            mark = find_mark(field.value) or _TRAFFIC_LIGHTS.get(squash(field.value))
            found.add(mark or _doubt(field, place, context))
        elif field.role == "odd":
            found.add(hidden_mark(field.name, field.value) or _doubt(field, place, context))
        elif field.role == "flags":
            found |= set(map(_flag, re.split(r"[;,\s]+", field.value)))
        elif field.role in ("other", "term_type"):
            found.add(mark := hidden_mark(field.name, field.value))
            if mark:
                context.remark(
                    f"Fields that were taken to say {mark}",
                    f"{place}: {field.name} {field.value!r}",
                )
            elif not context.exported and _has_reservation(field):
                found.add(_doubt(field, place, context))
        elif field.role in ("note", "usage") and not context.exported:
            found.add(_in_note(field, place, context))
    # Phrase says "not preferred" of every ordinary term, but then also whether it is forbidden.
    answers = [find_truth(field.value) for field in fields if field.role == "preferred"]
    if False in answers and not any(field.role == "forbidden" for field in fields):
        found.add("admitted")
    return {mark for mark in found if mark}


def mark_by_title(concepts: list[Concept], titles: list[str], context: ReadingContext) -> None:
    """A list called "Forbidden terms" may hold the wrong words, or those to use instead."""
    title = next((text for text in titles if _FORBIDDING_NAME.search(squash(text))), None)
    if not title:
        return
    terms = [term for concept in concepts for term in concept.terms]
    holders: list[Concept | Term] = [*concepts, *terms]
    is_marked = any(term.usage for term in terms) or any(
        field.role in (*MARKERS, "graded", "flags") or hidden_mark(field.name, field.value)
        for holder in holders
        for field in holder.fields
    )
    if is_marked:
        return
    for term in terms:
        if not same_language(term.language, context.language):
            term.usage = "admitted"
            context.remark(
                f"Translations under the title {title!r}, which are admitted but not preferred "
                "(head their column with forbidden_de or the like, or add a status column)",
                repr(term.text),
            )


def find_graded_fields(concepts: list[Concept]) -> None:
    """If a field has a value such as "preferred" anywhere, treat all its values as markers."""
    lists = [concept.fields for concept in concepts]
    lists += [term.fields for concept in concepts for term in concept.terms]
    seen: dict[str, set[str]] = defaultdict(set)
    for field in (field for fields in lists for field in fields if field.role == "other"):
        seen[field.name].add(field.value)
    graded = {
        name
        for name, texts in seen.items()
        if len(texts) <= _MAX_GRADES and any(map(_GRADE.fullmatch, map(squash, texts)))
    }
    for fields in lists if graded else ():
        fields[:] = [
            replace(f, role="graded") if f.role == "other" and f.name in graded else f
            for f in fields
        ]


def find_odd_switches(concepts: list[Concept]) -> None:
    """Mark unknown yes-or-no fields that few terms have, since they may forbid those terms."""
    terms = [term for concept in concepts for term in concept.terms]
    totals = Counter(term.language for term in terms)
    switches = [
        (term, field)
        for term in terms
        for field in term.fields
        if field.role == "other" and len(field.value) > 1 and find_truth(field.value) is not None
    ]
    counts = Counter((term.language, field) for term, field in switches)
    for term, field in switches:
        if 2 * counts[term.language, field] <= totals[term.language]:
            term.fields = [replace(f, role="odd") if f == field else f for f in term.fields]


def hidden_mark(name: str, value: str) -> Mark | None:
    """Termbases name their fields freely, so a forbidding word counts under any name."""
    mark = find_mark(value)
    if mark == "rejected" and squash(name) == "translationnote":  # Weblate's "no"
        return "untranslatable"
    if mark == "rejected" and find_truth(value) is None:
        return "forbidden"
    return mark if mark in ("forbidden", "untranslatable") else None


def is_prose(field: Field, fields: list[Field]) -> bool:
    """Under `usage`, Phrase has an example and some termbases have advice."""
    if squash(field.name).startswith("usage") and "status" not in squash(field.name):
        has_switch = any(other.role == "forbidden" for other in fields)
        is_long = len(field.value.split()) >= _PROSE_WORDS
        return not find_mark(field.value) and (has_switch or is_long)
    return False


def _explicit(field: Field, place: str, context: ReadingContext) -> set[Mark | None]:
    if field.role in _SWITCHES and (truth := find_truth(field.value)) is not None:
        return {_SWITCHES[field.role][not truth]}
    if mark := find_mark(field.value):
        return {mark}
    marks = {find_mark(part) for part in re.split("[,;|/]", field.value)}
    if None not in marks:
        return marks
    if context.strict:
        kind, choices = {
            "status": ("status", "accepted, rejected, deferred or forbidden"),
            "usage": ("usage", "preferred, admitted or forbidden"),
        }.get(field.role, ("mark", "yes or no"))
        raise ReadError(
            f"{place}: unknown {kind} {field.value!r}. Write {choices}, or leave it blank. "
            f"If the column decides nothing, head it {KEEP + field.name!r}."
        )
    return marks | {_doubt(field, place, context)}


def _flag(word: str) -> Mark | None:
    """memoQ and Weblate list a term's switches in one field, most of them about matching."""
    if word.casefold() == "read-only":
        return "untranslatable"
    return hidden_mark("", word)


def _has_reservation(field: Field) -> bool:
    """Whether a field of an unknown name, which is no running text, speaks against its term."""
    if squash(field.value) in ("red", "rot"):
        return not _COLOUR.search(field.name)
    is_short = len(field.value.split()) <= _PROSE_WORDS
    tests = _RESERVATION.match, _WARNS.search, _REJECTS.search
    return is_short and any(test(field.value) for test in tests)


def _in_note(field: Field, place: str, context: ReadingContext) -> Mark | None:
    """A note that says "obsolete" does not tell of which term, so nothing is forbidden by it."""
    if _IS_REJECTED.match(field.value):
        context.remark("Notes that were taken to say forbidden", f"{place}: {field.value[:60]!r}")
        return "forbidden"
    clauses = _CLAUSES.split(field.value)
    marks = {hidden_mark("", clause) for clause in clauses if len(clause) < 40}
    if "forbidden" in marks or any(_WARNS.search(c) or _REJECTS.search(c) for c in clauses):
        return _doubt(field, place, context)
    return "untranslatable" if "untranslatable" in marks else None


def _doubt(field: Field, place: str, context: ReadingContext) -> Mark:
    context.remark(
        "Markers that are not understood, whose translations are admitted but not preferred "
        f"(if one marks nothing, put {KEEP} before its name)",
        f"{place}: {field.name} {field.value[:60]!r}",
    )
    return "unclear"
