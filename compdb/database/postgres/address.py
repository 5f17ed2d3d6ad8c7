"""Which database on which server a corpus is."""

import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict

from compdb.database.postgres.home import HOST, OWNER, Home, default_home
from compdb.errors import NoCorpusError, UsageError
from compdb.notices import quoted, with_options

DEFAULT_CORPUS = "compdb"
MAX_NAME_BYTES = 63  # PostgreSQL silently cuts longer names, which would merge two corpora.

_MALFORMED_URL = (
    "The database URL (--db or COMPDB_URL) is malformed. Write it as "
    "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any @ / % or space in the password "
    "as %40 %2F %25 or %20."
)


@dataclass(frozen=True)
class Address:
    """A corpus, either on the private server in `home` or on the one that `parameters` name."""

    corpus: str
    home: Home | None = None
    parameters: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    # What a command needs in order to reach it, as `advise` shows it.
    options: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    # The database in the URL, which may not be the corpus. A managed server may open no other.
    url_database: str | None = field(default=None, compare=False)

    @property
    def private(self) -> bool:
        return self.home is not None

    def describe(self) -> str:
        return f'corpus "{self.corpus}" on {self.describe_server()}'

    def describe_server(self) -> str:
        if self.home:
            port = self.home.port()
            return f"the private server ({f'{HOST}:{port}' if port else self.home.path})"
        host = self.parameters.get("host") or self.parameters.get("hostaddr")
        if not host and "service" in self.parameters:
            return f'the server of service "{self.parameters["service"]}"'
        host = host or os.environ.get("PGHOST") or "localhost"
        port_text = self.parameters.get("port") or os.environ.get("PGPORT") or "5432"
        return f"the server {_bracketed(host)}:{port_text}"

    def login(self) -> dict[str, str]:
        """The libpq parameters of the corpus's owner, without the database."""
        if not self.home:
            return dict(self.parameters)
        port = self.home.port()
        if port is None:
            raise self.not_found()
        return {"host": HOST, "port": str(port), "user": OWNER, "password": self.home.password()}

    @property
    def slug(self) -> str:
        """The corpus's name in a form for roles and files, distinct for distinct names."""
        plain = re.sub(r"[^a-z0-9]+", "_", self.corpus.lower())[:40]
        if plain == self.corpus:
            return plain
        return f"{plain}_{hashlib.sha256(self.corpus.encode()).hexdigest()[:8]}"

    def role(self, kind: str) -> str:
        """The name of the corpus's reader or editor. Roles belong to a server, not a database."""
        return f"compdb_{self.slug}_{kind}"

    def advise(self, text: str) -> str:
        """Make the commands that a message names apply to this corpus."""
        return with_options(text, dict(self.options))

    def not_found(self, near: Sequence[str] = ()) -> NoCorpusError:
        guess = f" Did you mean {' or '.join(f'--corpus {quoted(name)}' for name in near)}?"
        return NoCorpusError(
            f"There is no {self.describe()}.{guess if near else ''} `compdb db list` shows the "
            "corpora, and `compdb ingest PATH` creates one."
        )


def locate(url: str | None = None, corpus: str | None = None) -> Address:
    """Work out the address from the arguments, else the environment, without connecting."""
    # An empty argument is usually an unset shell variable; a default would be the wrong corpus.
    if url is not None and not url.strip():
        raise UsageError(_MALFORMED_URL)
    options = {"--db": "URL"} if url else {}  # the URL itself may hold a password
    url = (url or os.environ.get("COMPDB_URL", "")).strip()
    parameters = _parse(url) if url else {}
    url_database = parameters.pop("dbname", None)
    default = url_database or DEFAULT_CORPUS
    preset = os.environ.get("COMPDB_CORPUS") or default
    corpus = _checked(preset if corpus is None else corpus)
    if not corpus == default == preset:
        options["--corpus"] = quoted(corpus)
    if url:
        return Address(corpus, parameters=parameters, options=options, url_database=url_database)
    if corpus == "postgres":
        raise UsageError('"postgres" is the server\'s own database. Choose another corpus name.')
    return Address(corpus, default_home(), options=options)


def connection_url(address: Address, login: tuple[str, str | None] | None = None) -> str:
    """The URL for an SQL client, password included: the owner's, or that of (user, password)."""
    parameters = address.login()
    user, password = parameters.pop("user", ""), parameters.pop("password", None)
    if login:
        user, password = login
    authority = quote(user, safe="") + (f":{quote(password, safe='')}" if password else "")
    if authority:
        authority += "@"
    # Socket folders and lists of hosts go in the query, where they need no special syntax.
    if re.fullmatch(r"[\w.:-]+", parameters.get("host", "")):
        authority += _bracketed(parameters.pop("host"))
        if "port" in parameters:
            authority += ":" + parameters.pop("port")
    query = "?" + urlencode(parameters, quote_via=quote) if parameters else ""
    return f"postgresql://{authority}/{quote(address.corpus, safe='')}{query}"


def _parse(url: str) -> dict[str, str]:
    # The spellings of JDBC and SQLAlchemy mean the same server.
    url = re.sub(r"(?i)^(jdbc:)?postgres(ql)?(\+\w+)?://", "postgresql://", url)
    if url.startswith("postgresql://"):
        # libpq takes what follows a bare @ or / in a password for the host or the database,
        # and messages show those.
        authority, _, rest = url.removeprefix("postgresql://").partition("/")
        if authority.partition("?")[0].count("@") > 1 or "@" in rest.partition("?")[0]:
            raise UsageError(_MALFORMED_URL)
    try:
        parameters = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        raise UsageError(_MALFORMED_URL) from None  # libpq's message quotes the URL
    ports = [port for port in parameters.get("port", "").split(",") if port]
    if "@" in parameters.get("host", "")[1:] or not all(map(_is_port, ports)):
        raise UsageError(_MALFORMED_URL)
    return parameters


def _is_port(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}", text)) and 0 < int(text) < 65536


def _checked(corpus: str) -> str:
    if "://" in corpus or "password=" in corpus:
        raise UsageError("--corpus and COMPDB_CORPUS take a name. Give a URL with --db.")
    if not corpus.strip() or not corpus.isprintable() or len(corpus.encode()) > MAX_NAME_BYTES:
        raise UsageError(
            f"{corpus[:80]!r} cannot name a corpus. Use 1 to {MAX_NAME_BYTES} bytes of "
            "printable text."
        )
    if corpus in ("template0", "template1"):
        raise UsageError(f'"{corpus}" is the server\'s own database. Choose another corpus name.')
    return corpus


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
