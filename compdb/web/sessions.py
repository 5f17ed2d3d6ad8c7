"""The routes that sign people in and out."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any
from urllib.parse import urlencode

from anyio import from_thread
from fastapi import Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from compdb.accounts.access import Right, Role
from compdb.accounts.passwords import LONGEST
from compdb.errors import ForbiddenError, NotFoundError, SignInError
from compdb.web.log import server_log
from compdb.web.routing import Routes, ServerCall, Typed
from compdb.web.team import Provider, Team, address_of

Password = Annotated[str, Field(max_length=LONGEST)]

routes = Routes()


@dataclass(frozen=True)
class Session:
    """Who is signed in, if anyone, and the ways to sign in."""

    name: str | None
    is_administrator: bool
    corpora: dict[str, Role]
    takes_passwords: bool
    has_provider: bool
    problem: str | None  # why the provider's sign-in has just failed


def team_of(call: ServerCall) -> Team:
    if team := getattr(call.request.app.state, "team", None):
        return team
    raise NotFoundError("This server is for one person. For accounts, run `compdb serve`.")


def require_privacy(call: ServerCall) -> None:
    if not call.request.state.is_private:
        raise ForbiddenError(
            "This server takes no password over plain HTTP from another host. Open it through "
            "HTTPS. Its administrator must name the proxy: `compdb serve --trust-proxy ADDRESS`"
        )


@routes.get(Right.ANYONE)
def health(call: ServerCall) -> dict[str, str]:
    """200 while the server can reach its database, and otherwise 503."""
    if team := getattr(call.request.app.state, "team", None):
        team.accounts.cookie_secret()
    return {"status": "ok"}


@routes.post(Right.ANYONE)
def session(call: ServerCall) -> Session:
    """Who you are, and your role in each of your corpora."""
    team, who = team_of(call), call.who
    names = call.corpora.names() if who and who.is_administrator else who.roles if who else ()
    return Session(
        who.name if who else None,
        bool(who and who.is_administrator),
        {name: role for name in sorted(names) if who and (role := who.role_in(name))},
        call.request.state.is_private,
        team.settings.provider is not None,
        call.request.session.pop("problem", None),
    )


@routes.post(Right.ANYONE)
def sign_in(call: ServerCall, name: Typed, password: Password) -> None:
    """Start a session, which a cookie keeps."""
    accounts = team_of(call).accounts
    require_privacy(call)
    _begin(call, accounts.sign_in(name, password, address_of(call.request)))


@routes.post(Right.OWN_ACCOUNT)
def sign_out(call: ServerCall) -> None:
    _end(call)


@routes.post(Right.OWN_ACCOUNT)
def change_password(call: ServerCall, old: Password, new: Password) -> None:
    """This ends your other sessions."""
    assert call.who
    accounts, address = team_of(call).accounts, address_of(call.request)
    require_privacy(call)
    try:
        accounts.sign_out(accounts.sign_in(call.who.name, old, address))
    except SignInError:
        raise ForbiddenError("The old password is wrong.") from None
    accounts.set_password(call.who.name, new)
    _begin(call, accounts.sign_in(call.who.name, new, address))


@routes.get(Right.ANYONE)
def oidc_start(call: ServerCall, corpus: Annotated[str, Field(max_length=63)] = "") -> Response:
    """Go to the company's provider to sign in, and afterwards to this corpus."""
    client, callback = _client(_provider(call)), f"{_home(call)}api/v1/oidc_callback"
    call.request.session["corpus"] = corpus
    try:
        return from_thread.run(client.authorize_redirect, call.request, callback)
    except Exception as error:
        return _failed(call, error)


@routes.get(Right.ANYONE)
def oidc_callback(call: ServerCall) -> Response:
    """Where the provider sends the browser back to."""
    provider, corpus = _provider(call), call.request.session.pop("corpus", "")
    try:
        claims = from_thread.run(_claims, _client(provider), call.request)
        name = claims.get(provider.claim)
        # Some providers let people enter any address.
        if not name or (provider.claim == "email" and claims.get("email_verified") is not True):
            raise SignInError(f"The provider did not vouch for your {provider.claim}.")
        _begin(
            call, team_of(call).accounts.sign_in_vouched(str(name), claims["iss"], claims["sub"])
        )
    except Exception as error:
        return _failed(call, error)
    return RedirectResponse(_home(call) + f"?{urlencode({'corpus': corpus})}" * bool(corpus), 303)


async def _claims(client: Any, request: Any) -> dict[str, Any]:
    """Authlib checks the state, and the ID token's signature, issuer, audience, age and nonce."""
    return (await client.authorize_access_token(request))["userinfo"]


def _failed(call: ServerCall, error: Exception) -> Response:
    server_log.warning("A sign-in through the provider failed: %s", type(error).__name__)
    general = "The sign-in through your company's provider failed. Try again."
    call.request.session["problem"] = str(error) if isinstance(error, SignInError) else general
    return RedirectResponse(_home(call), 303)


def _provider(call: ServerCall) -> Provider:
    if provider := team_of(call).settings.provider:
        return provider
    raise NotFoundError("This server has no OpenID Connect provider.")


def _home(call: ServerCall) -> str:
    return f"{(team_of(call).settings.public_url or '').rstrip('/')}/"


@cache
def _client(provider: Provider) -> Any:
    from authlib.integrations.starlette_client import OAuth

    return OAuth().register(
        "company",
        client_id=provider.client_id,
        client_secret=provider.secret,
        server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256"},
    )


def _begin(call: ServerCall, session: str) -> None:
    _end(call)
    call.request.session["id"] = session


def _end(call: ServerCall) -> None:
    if session := call.request.session.get("id"):
        team_of(call).accounts.sign_out(session)
    call.request.session.clear()
