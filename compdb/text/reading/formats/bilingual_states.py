"""Whether a target is confirmed, and whether its segment is locked, as each tool records it."""

from compdb.text.reading.blocks import State
from compdb.text.reading.parsing.xml import Element

_MEMOQ = "{MQXliff}"
_PHRASE = "{http://www.memsource.com/mxlf/2.0}"
_MEMOQ_CONFIRMED = ("ManuallyConfirmed", "Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread")
_CONFIRMED = ("translated", "reviewed", "final", "signed-off")
_UNCONFIRMED = ("new", "initial", "needs-", "x-fuzzy", "x-draft")
_SUGGESTED = ("fuzzy-match", "leveraged-mt", "mt-suggestion", "tm-suggestion")


def trados_state(level: str | None) -> State:
    if (level or "").startswith("Rejected"):
        return "rejected"
    return "draft" if level in (None, "Draft", "Unspecified") else "translated"


def xliff_state(unit: Element, target: Element | None) -> State:
    """`unit` is a trans-unit of XLIFF 1 or a segment of XLIFF 2."""
    if status := unit.get(f"{_MEMOQ}status"):
        if status == "Rejected":
            return "rejected"
        return "translated" if status in _MEMOQ_CONFIRMED else "draft"
    if step := unit.get(f"{_PHRASE}confirmed"):
        return "draft" if step in ("0", "false") else "translated"
    said = {**unit.attrib, **({} if target is None else target.attrib)}
    state, detail = said.get("state", ""), said.get("state-qualifier") or said.get("subState", "")
    if "rejected" in f"{state} {detail}".lower():
        return "rejected"
    if state in _CONFIRMED or said.get("approved") == "yes":
        return "translated"
    return "draft" if state.startswith(_UNCONFIRMED) or detail in _SUGGESTED else "translated"


def is_locked(element: Element) -> bool:
    """Trados, memoQ, Phrase and others each have a `locked` attribute in their own namespace."""
    return any(
        name.rpartition("}")[2] == "locked" and value.lower() in ("true", "locked", "yes", "1")
        for name, value in element.items()
    )
