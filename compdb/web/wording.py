"""What the page advises where a message names an option or a command."""

from pathlib import Path

from compdb.database.postgres import Address
from compdb.notices import Rewording

# The first that a clause names applies.
_CURES = {
    "compdb review": "add translations in the Review view",
    "compdb rescore": "",  # the page rescores by itself
    "compdb revert": "the History view can take this back",
    "compdb history": "the History view lists them",
    "compdb documents": "choose another in the Review view",
    "compdb db list": "reload the page to start it, or to open another",
    "--replaces": "a revision replaces a document if it has the same name and job",
    "--machine": "put the engine's output in the third box, and name its language",
    "--translation": (
        "put the source in the first box and its translation in the second, and name the "
        "translation's language"
    ),
    "--language": "start a corpus in that language, by a click on this corpus's name",
    "--to": "give the language that you mean in the language field",
    "--domain": "choose a domain",
    "compdb ingest": "use “Add files”",
}


# A client of the API has neither the command line nor the page.
for_programs = Rewording()


def for_page(address: Address, *folders: Path) -> Rewording:
    """Files in these folders are named as they were dropped. A command that the page has no
    counterpart of stays, and names the corpus."""
    return Rewording(folders, _CURES, address.advise)
