"""`compdb.toml`, which names a client's corpus and languages for the commands run in its folder.

It may arrive among a client's files, so it can name no server, engine or cluster.
"""

from pathlib import Path
from typing import NamedTuple

from compdb.errors import UsageError

NAME = "compdb.toml"
_EXAMPLE = 'corpus = "acme", language = "en" and to = ["de", "fr"], each on its own line'


class Project(NamedTuple):
    """The file's settings. Without a file, there are none."""

    path: Path | None = None
    corpus: str | None = None
    language: str | None = None
    to: list[str] | None = None


def find_project() -> Project:
    """The nearest file, in the working folder or above it."""
    paths = (folder / NAME for folder in (Path.cwd(), *Path.cwd().parents))
    path = next((each for each in paths if each.is_file()), None)
    return _read(path) if path else Project()


def _read(path: Path) -> Project:
    import tomllib

    from compdb.text.reading.parsing.decoding import read_text

    try:
        given = {key.lower(): value for key, value in tomllib.loads(read_text(path, "")).items()}
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}. Write {_EXAMPLE}.") from None
    if unknown := sorted(given.keys() - set(Project._fields[1:])):
        raise UsageError(
            f"{path} may only set corpus, language and to, and not {unknown[0]}. Give servers "
            "and engines as options."
        )
    to = given.pop("to", [])
    languages = to if isinstance(to, list) else [to]
    if not all(isinstance(value, str) for value in (*given.values(), *languages)):
        raise UsageError(f"The values in {path} must be text in quotes. Write {_EXAMPLE}.")
    return Project(path, to=languages or None, **given)
