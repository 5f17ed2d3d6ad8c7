"""Finds the stored domains that a user means by a name."""

from compdb.database.connection import Store
from compdb.errors import NotFoundError

_NAMED_DOMAINS = 20


def domains_named(store: Store, name: str) -> list[str]:
    """A sense may list several, as in "keyboards; software", and is then in each.

    An unknown name is an error, since it would silently leave out every term with several senses.
    """
    stored = {text: _names(text) for text in store.value("sense_domains")}
    wanted = name.strip().casefold()
    if found := [text for text, names in stored.items() if wanted in map(str.casefold, names)]:
        return found
    known = sorted({each for names in stored.values() for each in names})
    choices = f"Choose from: {', '.join(known[:_NAMED_DOMAINS])}." if known else "None has one."
    raise NotFoundError(f"No entry has the domain '{name}'. {choices}")


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(";") if name.strip()]
