"""Hashes passwords with Argon2id."""

import threading
import unicodedata
from functools import cache
from secrets import token_hex

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from compdb.errors import UsageError

SHORTEST, LONGEST = 8, 1_000

_hasher = PasswordHasher()
_at_once = threading.Semaphore(2)  # each hash takes 64 MB


def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise UsageError(f"A password needs {SHORTEST} to {LONGEST:,} characters. Choose another.")
    with _at_once:
        return _hasher.hash(_encoded(password))


def is_right(password: str, hash_: str | None) -> bool:
    """It takes as long without a hash, so that the time does not tell which accounts exist."""
    hash_ = hash_ or _of_no_password()
    try:
        with _at_once:
            return _hasher.verify(hash_, _encoded(password))
    except VerificationError:
        return False


def _encoded(password: str) -> bytes:
    """Keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


@cache
def _of_no_password() -> str:
    return hashed(token_hex(32))
