"""Roles, and the one function that decides what an actor may do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal


class Right(StrEnum):
    """What a route needs of its caller."""

    # In one corpus
    DOWNLOAD = auto()  # glossaries
    LOOK_UP = auto()  # entries, also by `match` and `check`
    PROPOSE = auto()
    READ = auto()  # the text, the candidates, the suggestions and the history
    DECIDE = auto()  # change entries, dismiss findings, and revert that
    APPROVE = auto()
    MANAGE = auto()  # the corpus's files and settings
    GIVE_ROLES = auto()
    HOLD_TOKENS = auto()  # make and revoke one's own
    # On the server
    ANYONE = auto()  # even without signing in
    OWN_ACCOUNT = auto()
    ADMINISTER = auto()


Role = Literal["translator", "reviewer", "approver", "admin"]

_MEMBER = frozenset({Right.DOWNLOAD, Right.LOOK_UP, Right.HOLD_TOKENS})
_ROLES: dict[Role, frozenset[Right]] = {
    "translator": _MEMBER | {Right.PROPOSE},
    "reviewer": _MEMBER | {Right.PROPOSE, Right.READ, Right.DECIDE},
    "approver": _MEMBER | {Right.READ, Right.APPROVE},
    "admin": frozenset(Right) - {Right.OWN_ACCOUNT, Right.ADMINISTER},
}
# A token that could make tokens or members would outlive its revocation.
_NEED_A_SESSION = {Right.GIVE_ROLES, Right.HOLD_TOKENS, Right.OWN_ACCOUNT, Right.ADMINISTER}

Via = Literal["session", "token", "glossary token", "local"]


@dataclass(frozen=True)
class Actor:
    """Whoever makes a request. "local" is the one person of `compdb review`, who has no account."""

    name: str
    via: Via
    roles: Mapping[str, Role] = field(default_factory=dict)  # a token has only its own corpus's
    is_administrator: bool = False

    def role_in(self, corpus: str) -> Role | None:
        return "admin" if self.is_administrator else self.roles.get(corpus)


def may(actor: Actor | None, right: Right, corpus: str | None = None) -> bool:
    if right is Right.ANYONE:
        return True
    if actor is None or (right in _NEED_A_SESSION and actor.via != "session"):
        return False
    if actor.via == "glossary token" and right is not Right.DOWNLOAD:
        return False
    if right in (Right.OWN_ACCOUNT, Right.ADMINISTER):
        return right is Right.OWN_ACCOUNT or actor.is_administrator
    role = actor.role_in(corpus) if corpus else None
    return role is not None and right in _ROLES[role]
