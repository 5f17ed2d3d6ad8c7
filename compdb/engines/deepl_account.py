"""A DeepL account, through DeepL's own client and its retries."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from compdb.engines.access import quoted_answer
from compdb.engines.questions import Question, Task
from compdb.errors import EngineError
from compdb.text.languages.tags import base_language, tag_parts

try:
    import deepl
    from deepl.api_data import MultilingualGlossaryDictionaryEntries
except ImportError:
    raise EngineError(
        "DeepL's client is not installed. Install the extra engines, or run: pip install deepl"
    ) from None

# DeepL wants a region or script for these targets, and takes none for any other.
_TARGETS = {"en": ("US", "GB"), "pt": ("BR", "PT"), "zh": ("Hans", "Hant")}


class Direction(NamedTuple):
    """A source and a target language as DeepL names them, without regions."""

    source: str
    target: str


class StoredGlossary(NamedTuple):
    """A glossary as DeepL lists it, without its entries."""

    id: str
    name: str
    directions: set[Direction]


class DeepLAccount:
    """Each method that changes a glossary makes one request, so no failure leaves half a change."""

    def __init__(self, key: str, url: str | None) -> None:
        self._client = deepl.DeepLClient(key, server_url=url, send_platform_info=False)
        self._key = key

    def close(self) -> None:
        self._client.close()

    def answers(self, task: Task, questions: Sequence[Question]) -> dict[int, object]:
        assert task.as_translation and task.target
        languages = base_language(task.source), _target_code(task.target)
        return {
            at: self._translate(*task.as_translation(question), *languages)
            for at, question in enumerate(questions)
        }

    def _translate(self, text: str, context: str, source: str, target: str) -> str:
        with self._explaining():
            translated = self._client.translate_text(
                text, source_lang=source, target_lang=target, context=context or None
            )
            return str(translated)

    def glossaries(self) -> list[StoredGlossary]:
        """The oldest first."""
        with self._explaining():
            listed = self._client.list_multilingual_glossaries()
            return [
                StoredGlossary(
                    each.glossary_id,
                    each.name,
                    {
                        Direction(dictionary.source_lang.lower(), dictionary.target_lang.lower())
                        for dictionary in each.dictionaries
                    },
                )
                for each in sorted(listed, key=lambda each: each.creation_time)
            ]

    def entries(self, glossary: StoredGlossary, direction: Direction) -> dict[str, str]:
        if direction not in glossary.directions:
            return {}
        with self._explaining():
            answer = self._client.get_multilingual_glossary_entries(glossary.id, *direction)
            # Whatever its annotation says, the client passes the server's TSV on unparsed.
            return deepl.convert_tsv_to_dict(str(answer.dictionaries[0].entries), skip_checks=True)

    def create(self, name: str, direction: Direction, entries: Mapping[str, str]) -> str:
        """Gives the new glossary's id."""
        dictionary = MultilingualGlossaryDictionaryEntries(*direction, dict(entries))
        with self._explaining():
            return self._client.create_multilingual_glossary(name, [dictionary]).glossary_id

    def replace(self, glossary_id: str, direction: Direction, entries: Mapping[str, str]) -> None:
        with self._explaining():
            if entries:
                dictionary = MultilingualGlossaryDictionaryEntries(*direction, dict(entries))
                self._client.replace_multilingual_glossary_dictionary(glossary_id, dictionary)
            else:  # DeepL takes no empty dictionary
                self._client.delete_multilingual_glossary_dictionary(glossary_id, None, *direction)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except deepl.DeepLException as error:
            raise EngineError(_explained(error, quoted_answer(str(error), self._key))) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise EngineError("The server does not answer as DeepL does. Check its URL.") from None


def _target_code(tag: str) -> str:
    language, script, region, _ = tag_parts(tag)
    if language not in _TARGETS:
        return language
    usual, other = _TARGETS[language]
    is_usual = script == usual if language == "zh" else region in ("", usual)
    return f"{language}-{usual if is_usual else other}"


def _explained(error: deepl.DeepLException, said: str) -> str:
    status = error.http_status_code
    if isinstance(error, deepl.ConnectionException):
        return f"DeepL did not answer ({said}). Check the network and the URL, and try again."
    if status in (401, 403):
        return "DeepL refused the key. Check that it is whole, and is a key for DeepL's API."
    if isinstance(error, deepl.QuotaExceededException):
        return f"The DeepL account has reached a limit ({said}). Free or raise it, and try again."
    if status and (status == 429 or status >= 500):
        return f"DeepL is busy or failing ({said}). Try again later."
    return f"DeepL refused the request ({said}). Check that it serves these languages, and the URL."
