"""The routes that tell the page about its corpus, and whether that has changed."""

import os
from hashlib import sha256

from compdb.accounts.access import Right
from compdb.database.browsing import Record
from compdb.database.selection import KINDS
from compdb.errors import UsageError
from compdb.text.languages import all_profiles
from compdb.web.routing import Call, Routes

routes = Routes()


@routes.post(Right.READ)
def pulse(call: Call) -> Record:
    """What the page asks for every few seconds, to notice what has changed."""
    marks, rescorer = call.corpus.change_marks(), call.served.rescorer
    if marks["stale"]:
        rescorer.request()
    targets = call.corpus.review().target_languages()
    waiting = call.corpus.waiting_counts()
    return marks | {"problem": rescorer.problem, "targets": targets, "waiting": waiting}


@routes.post(Right.READ)
def setting(call: Call) -> Record:
    """What the page needs once, and again when documents come or go."""
    corpus, address = call.corpus, call.corpus.address
    # First, so that a change during this request shows in the next pulse.
    marks, documents = pulse(call), corpus.documents()
    # The private server's port may change, and the browser must still find what it kept.
    server = address.home.path if address.home else address.describe_server()
    return {
        "corpus": address.corpus,
        "key": sha256(f"{server!a} {address.corpus}".encode()).hexdigest()[:16],
        "start": call.served.site.id,
        "by": call.actor,
        "rights": [right for right in Right if call.may(right)],
        "is_team": call.served.site.is_team,
        "is_owner": corpus.login() == "owner" and call.may(Right.MANAGE),
        "language": marks["language"],
        "threshold": corpus.config()["threshold"],
        "kinds": KINDS,
        "labels": sorted({label for each in documents for label in each["labels"]}),
        "documents": [{"id": each["id"], "path": each["path"]} for each in documents],
        "uploads": f"{call.served.workspace.jobs}{os.sep}",
        "pulse": marks,
    }


@routes.post(Right.READ)
def choices(call: Call) -> Record:
    """Your `corpora`, and the `languages` that a new one can have."""
    corpora = [name for name in call.corpus.corpora() if call.who.role_in(name)]
    return {"corpora": corpora, "languages": built_in_languages()}


def built_in_languages() -> dict[str, str]:
    profiles = sorted(all_profiles(), key=lambda each: each.name)
    return {each.code: each.name for each in profiles if each.pipeline}


def require_built_in(language: str) -> None:
    """Any other value names a pipeline, which would be downloaded and run."""
    if language not in built_in_languages():
        raise UsageError(f"Choose a language from {', '.join(built_in_languages())}.")
