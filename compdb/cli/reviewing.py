"""The command that serves the review page."""

import signal
import threading
from typing import Annotated

import typer

from compdb.cli.deciding import Name
from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_json

app = group("")


@command(app)
def review(
    call: Call,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 8642, or the next free.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    by: Name = None,
) -> None:
    """Add files, review their terms and check translations in a browser."""
    import webbrowser

    from compdb.dictionary.operations import person
    from compdb.web.corpora import Corpora, Site
    from compdb.web.server import ReviewServer

    if exists := call.corpus.exists():
        call.corpus.store().require("editor")
    where = call.corpus.address.describe()
    call.close()
    actor = person((by or "").strip()) or "reviewer"
    with ReviewServer(Corpora(Site(call.db), call.name), actor, port) as server:
        try:
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # to delete the dropped files
            new = f"There is no {where} yet. Its first files, added on the page, create it."
            note(f"{f'Reviewing {where}.' if exists else new} Press Ctrl-C to stop.")
            if call.json:
                print_json({"url": server.url})
            else:
                print(server.url, flush=True)
            if not no_browser:
                # Some browsers return only when they are closed.
                address = server.one_time_url()
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve()
        except KeyboardInterrupt:
            note("Stopped.")
