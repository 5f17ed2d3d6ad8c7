"""Where a service may be reached, and the key that opens it."""

import os
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from compdb.errors import UsageError

_LONGEST_QUOTE = 300


def key_from(variable: str) -> str:
    """Keys come from the environment alone, so that no table, log or shell history has them."""
    key = os.environ.get(variable, "").strip()
    if not key:
        raise UsageError(f"The variable {variable} is not set. Put the service's key in it.")
    if not key.isascii() or not key.isprintable():
        raise UsageError(f"The variable {variable} holds more than a key. Set it again.")
    return key


def checked_url(url: str, *, allow_http: bool = False) -> str:
    """Refuses a URL that would send a key and the client's text across a network unencrypted."""
    try:
        parts = urlsplit(url.strip())
        is_wellformed = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_wellformed = False
    if not is_wellformed or "@" in parts.netloc or parts.query:
        raise UsageError(
            "The service's URL is malformed. Write it as https://HOST/PATH, without a key in it."
        )
    if parts.scheme == "http" and not allow_http and not _is_this_machine(parts.hostname or ""):
        raise UsageError(
            f"The key and the text would travel to {parts.hostname} unencrypted. Use https:// or "
            "a tunnel. For an engine on a network that you trust, add --allow-http."
        )
    return parts.geturl().rstrip("/") + "/"


def quoted_answer(said: str, key: str | None) -> str:
    """A server's words for a message: on one line, short, and without the key."""
    said = said.replace(key, "KEY") if key else said
    return " ".join(said.split())[:_LONGEST_QUOTE].rstrip(".")


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
