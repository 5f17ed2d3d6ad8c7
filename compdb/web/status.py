"""The routes that tell the page about its corpus, and whether that has changed."""

import os
from hashlib import sha256
from secrets import token_hex

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.selection import KINDS
from compdb.errors import ServerError
from compdb.web.files import files_of
from compdb.web.routing import Call, Routes
from compdb.web.translating import target_tags

routes = Routes()


class _Start:
    def __init__(self) -> None:
        self.id = token_hex(8)


@routes.post
def pulse(call: Call) -> Record:
    """What the page asks for every few seconds, to notice what has changed."""
    store, rescorer = call.corpus.store(), call.served.rescorer
    pulse = store.records("review_pulse")[0]
    if pulse["stale"]:
        rescorer.request()
    return pulse | {"problem": rescorer.problem, "targets": target_tags(store)}


@routes.post
def setting(call: Call) -> Record:
    """What the page needs once, and again when documents come or go."""
    store, address = call.corpus.store(), call.corpus.address
    # The private server's port may change, and the browser must still find what it kept.
    server = address.home.path if address.home else address.describe_server()
    return {
        "corpus": address.corpus,
        "key": sha256(f"{server!a} {address.corpus}".encode()).hexdigest()[:16],
        "start": call.served.shared(_Start).id,
        "by": call.actor,
        "language": store.language,
        "threshold": store.settings().threshold,
        "kinds": KINDS,
        "labels": [row.label for row in store.rows("review_labels")],
        "documents": [
            {"id": row.id, "path": row.path} for row in store.rows("list_documents", ids=None)
        ],
        "uploads": f"{files_of(call).uploads.jobs_folder}{os.sep}",
        "ingest_command": address.advise("`compdb ingest PATH`").strip("`"),
        "ingest_refusal": _refusal(store),
        "pulse": pulse(call),
    }


def _refusal(store: Store) -> str | None:
    try:
        store.require("owner")
    except ServerError as error:
        return str(error)
    return None
