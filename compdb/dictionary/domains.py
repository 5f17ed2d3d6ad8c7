"""Chooses among a term's senses by their domain."""

from collections.abc import Iterable, Sequence

from compdb.dictionary.files import ExportRow
from compdb.errors import NotFoundError

_NAMED_DOMAINS = 20


def require_domain(domain: str, stored: Iterable[str]) -> None:
    """A mistyped domain would silently leave out every term that has several senses."""
    known = sorted({name for text in stored for name in _names(text)})
    if not any(_is_in(name, domain) for name in known):
        choices = f"Choose from: {', '.join(known[:_NAMED_DOMAINS])}." if known else "None has one."
        raise NotFoundError(f"No entry has the domain '{domain}'. {choices}")


def in_domain(rows: Sequence[ExportRow], domain: str) -> list[ExportRow]:
    """A term with a sense in the domain loses its other senses. Every other term stays whole."""
    placed = {row.term for row in rows if _is_in(row.domain, domain)}
    return [row for row in rows if row.term not in placed or _is_in(row.domain, domain)]


def _is_in(stored: str | None, domain: str) -> bool:
    return domain.strip().casefold() in map(str.casefold, _names(stored or ""))


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(";") if name.strip()]
