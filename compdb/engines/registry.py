"""The engines that a corpus is allowed to use."""

import re
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from compdb.database.connection import Store
from compdb.engines.access import checked_url
from compdb.errors import NotFoundError, UsageError

Api = Literal["openai", "deepl"]
MOST_PARALLEL = 64

_NAME = re.compile(r"\w[\w.-]{0,39}")
_VARIABLE = re.compile(r"[A-Z_][A-Z0-9_]{0,63}")


class Engine(NamedTuple):
    """An engine's settings. The key itself is never among them."""

    name: str
    api: Api
    url: str
    model: str
    key_env: str | None  # the variable that holds the key; None if the server needs none
    parallel: int  # requests at once

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc


def add_engine(
    store: Store,
    name: str,
    url: str,
    model: str | None,
    key_env: str | None,
    *,
    api: Api | None,
    parallel: int,
    allow_http: bool,
) -> Engine:
    url = checked_url(url, allow_http=allow_http)
    is_deepl = model == "deepl" or f".{urlsplit(url).hostname}".endswith(".deepl.com")
    api = api or ("deepl" if is_deepl else "openai")
    if not _NAME.fullmatch(name) or name.lower() == "memory":
        raise UsageError(
            "An engine's name has up to 40 letters, digits, dots and hyphens, and is not memory."
        )
    # It is not quoted, since a key is what people most often give by mistake.
    if key_env is not None and not _VARIABLE.fullmatch(key_env):
        raise UsageError(
            "--key-env takes the name of a variable in capitals, such as MT_KEY, and not the key."
        )
    if api == "deepl":
        url, model = url.removesuffix("v2/"), "deepl"
        if not key_env:
            raise UsageError("DeepL needs a key. Name its variable with --key-env.")
    if not model or not model.strip():
        raise UsageError("Name the server's model with --model.")
    if not 1 <= parallel <= MOST_PARALLEL:
        raise UsageError(f"--parallel takes 1 to {MOST_PARALLEL} requests.")
    url = url.removesuffix("chat/completions/")
    engine = Engine(name, api, url, model.strip(), key_env, parallel)
    if not store.run("add_engine", **engine._asdict()):
        raise UsageError(
            f"This corpus has an engine called {name} already. Choose another name, or first run "
            f"`compdb engine remove {name}`."
        )
    return engine


def list_engines(store: Store) -> list[Engine]:
    return [Engine(*row) for row in store.rows("engines")]


def engine_named(store: Store, name: str) -> Engine:
    engines = {engine.name: engine for engine in list_engines(store)}
    if name not in engines:
        others = f" It may use {', '.join(engines)}." if engines else ""
        raise NotFoundError(
            f"This corpus may not use an engine called '{name}'.{others} To allow one, run "
            "`compdb engine add NAME --url URL --model MODEL --key-env VARIABLE`."
        )
    return engines[name]


def remove_engine(store: Store, name: str, *, forget: bool) -> int:
    """Says how many answers were erased. A restore leaves answers whose engine is gone."""
    with store.transaction():
        erased = store.run("forget_answers_of", engine=name) if forget else 0
        if not erased:
            engine_named(store, name)
        store.run("remove_engine", name=name)
    return erased
