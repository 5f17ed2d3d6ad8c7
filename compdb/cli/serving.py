"""The command that serves a team."""

import os
import signal
from typing import Annotated

import typer

from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_json
from compdb.errors import UsageError

app = group("")


@command(app)
def serve(
    call: Call,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8640,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="COMPDB_TRUST_PROXY",
            help="The address or network of a reverse proxy that provides HTTPS. May be repeated.",
        ),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", envvar="COMPDB_PUBLIC_URL", help="The server's address as browsers see it."
        ),
    ] = None,
    oidc_issuer: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="COMPDB_OIDC_ISSUER",
            help="An OpenID Connect provider. Its secret goes in COMPDB_OIDC_SECRET.",
        ),
    ] = None,
    oidc_client_id: Annotated[
        str | None,
        typer.Option(metavar="ID", envvar="COMPDB_OIDC_CLIENT_ID", help="This server's id there."),
    ] = None,
    oidc_claim: Annotated[
        str,
        typer.Option(
            metavar="CLAIM", envvar="COMPDB_OIDC_CLAIM", help="The claim with the account's name."
        ),
    ] = "email",
    token_rate: Annotated[
        int, typer.Option(min=1, metavar="N", help="Requests a minute for an account's tokens.")
    ] = 120_000,
) -> None:
    """Serve the page and the HTTP API to a team, for all corpora on the database server."""
    from compdb.web.log import log_without_users_text
    from compdb.web.server import TeamServer
    from compdb.web.team import Provider, Settings

    provider = None
    if oidc_issuer or oidc_client_id:
        secret = os.environ.get("COMPDB_OIDC_SECRET")
        if not (oidc_issuer and oidc_client_id and secret and url):
            raise UsageError(
                "The provider is not fully described. Give --oidc-issuer, --oidc-client-id and "
                "--url, and set COMPDB_OIDC_SECRET."
            )
        provider = Provider(oidc_issuer, oidc_client_id, secret, oidc_claim)
    settings = Settings(trust_proxy or (), url, provider, token_rate)
    with TeamServer(call.db, host, port, settings) as server:
        try:
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            if not server.accounts.people():
                note(
                    "There is no account yet. Name the first with "
                    "`compdb user administrator NAME --password-stdin`."
                )
            if call.json:
                print_json({"url": server.url})
            else:
                print(server.url, flush=True)
            log_without_users_text()
            server.serve()
        except KeyboardInterrupt:
            note("Stopped.")
