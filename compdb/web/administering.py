"""The routes that manage accounts, corpora, roles and tokens."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from compdb.accounts.access import Right, Role
from compdb.accounts.directory import Person, Token
from compdb.errors import ConflictError, UsageError
from compdb.web.routing import Call, Routes, ServerCall, Typed
from compdb.web.sessions import Password, require_privacy, team_of
from compdb.web.status import built_in_languages, require_built_in

Label = Annotated[str, Field(max_length=100)]

routes = Routes()


@dataclass(frozen=True)
class Administration:
    """All accounts, and the languages that a new corpus can have."""

    accounts: list[Person]
    languages: dict[str, str]


@dataclass(frozen=True)
class Member:
    """A person's role in one corpus."""

    name: str
    role: Role


@routes.post(Right.ADMINISTER)
def administration(call: ServerCall) -> Administration:
    return Administration(team_of(call).accounts.people(), built_in_languages())


@routes.post(Right.ADMINISTER)
def add_account(call: ServerCall, name: Typed, password: Password | None = None) -> None:
    """Without a password, the person signs in through the provider."""
    if password is not None:
        require_privacy(call)
    if not team_of(call).accounts.add(name, password):
        raise ConflictError(f"There is an account “{name}” already.")


@routes.post(Right.ADMINISTER)
def reset_password(call: ServerCall, name: Typed, password: Password) -> None:
    """This ends the account's sessions."""
    require_privacy(call)
    team_of(call).accounts.set_password(name, password)


@routes.post(Right.ADMINISTER)
def delete_account(call: ServerCall, name: Typed) -> None:
    """Its sessions and tokens end at once. The history keeps its name."""
    accounts = team_of(call).accounts
    if accounts.person(name).is_administrator:
        raise UsageError("An administrator is removed only by command, on the server.")
    accounts.delete(name)


@routes.post(Right.ADMINISTER)
def create_corpus(call: ServerCall, name: Typed, language: Typed) -> None:
    accounts = team_of(call).accounts
    require_built_in(language)
    with call.corpora[name].borrow() as corpus:
        if name == accounts.address.corpus or corpus.exists():
            raise ConflictError(f"The name “{name}” is taken. Choose another.")
        accounts.forget_corpus(name)
        corpus.create(language)


@routes.post(Right.ADMINISTER)
def followed(call: Call) -> list[str]:
    """The corpora whose accepted entries this one has too."""
    return [each["corpus"] for each in call.corpus.status()["follows"]]


@routes.post(Right.ADMINISTER)
def follow(call: Call, other: Typed, stop: bool = False) -> None:
    """Give this corpus, and so its members, the accepted entries of another. Or stop that."""
    call.corpus.login()  # there must be such a corpus
    (call.corpus.unfollow if stop else call.corpus.follow)(other)


@routes.post(Right.GIVE_ROLES)
def members(call: Call) -> list[Member]:
    people, corpus = team_of(call).accounts.people(), call.corpus.address.corpus
    return [Member(each.name, each.roles[corpus]) for each in people if corpus in each.roles]


@routes.post(Right.GIVE_ROLES)
def set_role(call: Call, name: Typed, role: Role | None) -> None:
    """Give an account a role in this corpus. Null ends the role, its tokens and its sessions."""
    accounts, corpus = team_of(call).accounts, call.corpus.address.corpus
    if role:
        call.corpus.login()  # there must be such a corpus
        accounts.set_role(name, corpus, role)
    else:
        accounts.remove_role(name, corpus)


@routes.post(Right.HOLD_TOKENS)
def tokens(call: Call) -> list[Token]:
    """Your tokens for this corpus. Its admins see everyone's."""
    return team_of(call).accounts.tokens(call.corpus.address.corpus, _owner(call))


@routes.post(Right.HOLD_TOKENS)
def new_token(call: Call, label: Label = "", glossary_only: bool = False) -> str:
    """A token with your role in this corpus. It cannot be shown again."""
    corpus = call.corpus.address.corpus
    return team_of(call).accounts.new_token(call.actor, corpus, label, glossary_only)


@routes.post(Right.HOLD_TOKENS)
def revoke_token(call: Call, id: Label) -> None:
    team_of(call).accounts.revoke(id, call.corpus.address.corpus, _owner(call))


def _owner(call: Call) -> str | None:
    return None if call.may(Right.GIVE_ROLES) else call.actor
