"""People with their roles, passwords, sessions and tokens."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from secrets import token_urlsafe

from compdb.accounts import passwords
from compdb.accounts.access import Actor, Role, Via
from compdb.accounts.database import AccountsDatabase
from compdb.database.statements import first_column
from compdb.errors import NotFoundError, SignInError, TooOftenError, UsageError

SESSION_LIFETIME = timedelta(days=14)

_LONGEST_NAME = 100
# The failures that cost no wait: of one name from one address, of the name, and of the address.
_FREE_ATTEMPTS = [3, 20, 50]


@dataclass(frozen=True)
class Person:
    """An account."""

    name: str
    is_administrator: bool
    has_password: bool
    roles: dict[str, Role]  # by corpus


@dataclass(frozen=True)
class Token:
    """What is known of a token. The token itself is not kept."""

    id: str
    name: str  # of its owner
    label: str
    glossary_only: bool
    created_at: datetime


class Accounts(AccountsDatabase):
    """The accounts of one database server. Names are the same in any capitals."""

    def people(self) -> list[Person]:
        return [Person(*row) for row in self.rows("accounts_people", person=None)]

    def person(self, name: str) -> Person:
        for row in self.rows("accounts_people", person=_key(name)):
            return Person(*row)
        raise NotFoundError(f"There is no account “{name}”. The server's administrator adds one.")

    def add(self, name: str, password: str | None = None) -> bool:
        """False, and nothing changes, if the account exists."""
        name = unicodedata.normalize("NFC", name).strip()
        if not name or not name.isprintable() or len(name) > _LONGEST_NAME:
            raise UsageError(f"An account's name needs 1 to {_LONGEST_NAME} printable characters.")
        hash_ = None if password is None else passwords.hashed(password)
        with self.transaction() as connection:
            values = {"person": _key(name), "name": name, "hash": hash_}
            if is_new := bool(first_column(connection, "accounts_add_person", values)):
                first_column(connection, "accounts_set_password", values)
        return is_new

    def delete(self, name: str) -> None:
        self.rows("accounts_delete_person", person=self._existing(name))

    def set_password(self, name: str, password: str) -> None:
        """This ends the account's sessions."""
        hash_ = passwords.hashed(password)
        self.rows("accounts_set_password", person=self._existing(name), hash=hash_)

    def set_administrator(self, name: str, value: bool) -> None:
        self.rows("accounts_set_administrator", person=self._existing(name), value=value)

    def set_role(self, name: str, corpus: str, role: Role) -> None:
        self.rows("accounts_set_role", person=self._existing(name), corpus=corpus, role=role)

    def remove_role(self, name: str, corpus: str) -> None:
        """This also ends the person's sessions, and their tokens for the corpus."""
        person = self.person(name)
        if person.is_administrator:
            raise UsageError(
                f"“{person.name}” is the server's administrator, and so has every corpus. "
                "End that first, with `compdb user administrator NAME --remove`."
            )
        if corpus not in person.roles:
            raise NotFoundError(f"“{person.name}” has no role in this corpus.")
        self.rows("accounts_remove_role", person=_key(name), corpus=corpus)

    def forget_corpus(self, corpus: str) -> None:
        """A later corpus of the same name may be another client's."""
        self.rows("accounts_forget_corpus", corpus=corpus)

    def new_token(
        self, name: str, corpus: str, label: str = "", glossary_only: bool = False
    ) -> str:
        person = self.person(name)
        if not person.is_administrator and corpus not in person.roles:
            raise NotFoundError(
                f"“{person.name}” has no role in this corpus. "
                "Give one with `compdb user add NAME --role ROLE`."
            )
        return self._issue(name, "glossary token" if glossary_only else "token", corpus, label)

    def tokens(self, corpus: str, owner: str | None = None) -> list[Token]:
        rows = self.rows("accounts_tokens", corpus=corpus, person=owner and _key(owner))
        return [Token(*row) for row in rows]

    def revoke(self, id_: str, corpus: str, owner: str | None = None) -> None:
        if not self.rows("accounts_revoke", id=id_, corpus=corpus, person=owner and _key(owner)):
            raise NotFoundError("There is no such token. `compdb user tokens` lists them.")

    def sign_in(self, name: str, password: str, address: str) -> str:
        """A new session. Failures from this `address`, or for this name, make the next wait."""
        key = _key(name)
        keys = [_digest(each) for each in (f"{address} {key}", f"name {key}", address)]
        values = {"keys": keys, "free": _FREE_ATTEMPTS}
        # Counted as a failure beforehand, so that attempts made at the same time count too.
        with self.transaction() as connection:
            if (wait := first_column(connection, "accounts_wait", values)[0]) > 0:
                raise TooOftenError(f"Too many failed sign-ins. Try again in {wait} s.", wait)
            first_column(connection, "accounts_count_attempt", values)
        stored = self.rows("accounts_password_hash", person=key)
        if not passwords.is_right(password, stored[0][0] if stored else None):
            raise SignInError("The name or the password is wrong.")
        self.rows("accounts_forgive", keys=keys)
        return self._issue(name, "session")

    def sign_in_vouched(self, name: str, issuer: str, subject: str) -> str:
        """A new session for a person whom an OpenID Connect provider has identified."""
        if not self.rows(
            "accounts_claim_subject", person=_key(name), issuer=issuer, subject=subject
        ):
            raise SignInError(f"You have no account “{name}”. Ask the server's administrator.")
        return self._issue(name, "session")

    def sign_out(self, session: str) -> None:
        self.rows("accounts_end_session", digest=_digest(session))

    def actor(self, secret: str, kinds: Collection[Via]) -> Actor | None:
        """Whose session or token this is, if it is of one of these kinds."""
        for name, via, is_administrator, roles in self.rows(
            "accounts_actor", digest=_digest(secret)
        ):
            if via in kinds:
                return Actor(name, via, roles, is_administrator)
        return None

    def cookie_secret(self) -> str:
        return self.rows("accounts_installation")[0][1]

    def _existing(self, name: str) -> str:
        return _key(self.person(name).name)

    def _issue(self, name: str, kind: Via, corpus: str | None = None, label: str = "") -> str:
        secret = f"compdb_{token_urlsafe(32)}"
        self.rows(
            "accounts_add_credential",
            digest=_digest(secret),
            person=_key(name),
            kind=kind,
            corpus=corpus,
            label=label,
            lifetime=SESSION_LIFETIME if kind == "session" else None,
        )
        return secret


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())


def _digest(secret: str) -> str:
    """Sessions and tokens are long and random, so a quick hash is enough."""
    return sha256(secret.encode(errors="surrogatepass")).hexdigest()
