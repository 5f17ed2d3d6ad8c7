"""Reading documents together with their translations."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Self

from compdb.errors import ReadError
from compdb.text.aligning import lines, matching
from compdb.text.aligning.mirroring import Translation
from compdb.text.languages.tags import base_language, same_language, script_of, serving_languages
from compdb.text.reading import Block, DocumentReader, Reading, files
from compdb.text.reading.blocks import Target
from compdb.text.reading.cleaning.foreign import LanguageFilter
from compdb.text.reading.cleaning.normal_form import normalized
from compdb.text.reading.cleaning.which_language import other_language
from compdb.text.reading.discovery import describe_os_error
from compdb.text.reading.formats import TABLE, TEXT, Format, format_of
from compdb.text.reading.formats.bilingual import UNNAMED_LANGUAGE
from compdb.text.reading.limits import check_size
from compdb.text.reading.reader import LateReadError
from compdb.text.reading.spool import Spool, blocks_in, packed
from compdb.text.reading.unread import noting_unread

_SAMPLE_BLOCKS = 200


@dataclass
class ParallelReading(Reading):
    """A reading whose blocks have their translations attached."""

    # How many blocks have no translation attached, by the language that was given for the file.
    unaligned: dict[str, int] = field(default_factory=dict)
    without_source: int = 0  # how many blocks of the translations were attached to none


class ParallelReader:
    """As `DocumentReader`, but blocks come with their translations, whatever file holds those."""

    def __init__(
        self,
        language: str,
        translations: Mapping[Path, Sequence[Translation]],
        *,
        starts_early: bool = False,
    ) -> None:
        self._language = language
        self._translations = translations
        self._sources = DocumentReader(language, self._source_format, starts_early=starts_early)
        self._targets: dict[str, DocumentReader] = {}

    def read(self, paths: Iterable[Path]) -> Iterator[ParallelReading]:
        """One reading for each path, in order."""
        are_text = {path: self._is_all_text(path) for path in paths}
        readings = self._sources.read(path for path, is_text in are_text.items() if not is_text)
        for path, is_text in are_text.items():
            try:
                yield self._of_text(path) if is_text else self._of_document(next(readings))
            except (ReadError, LateReadError) as error:
                yield ParallelReading(path, str(error))

    def _source_format(self, path: Path) -> Format | None:
        own = format_of(path)
        if any(each.path == path for each in self._translations.get(path, ())):
            holds_pairs = own and (own.is_bilingual or own.module == ".any_xml")
            return own if holds_pairs else TABLE
        return own or TEXT

    def _is_all_text(self, path: Path) -> bool:
        others = [each.path for each in self._translations.get(path, ())]
        return (
            bool(others)
            and path not in others
            and all((format_of(each) or TEXT) == TEXT for each in (path, *others))
        )

    def _of_text(self, path: Path) -> ParallelReading:
        with ExitStack() as stack:
            source, shape = _opened(path, self._language, stack)
            targets, is_aligned = [], True
            for language, other in self._translations[path]:
                try:
                    target, other_shape = _opened(other, language, stack)
                except ReadError as error:
                    raise _in_translation(other, error) from None
                is_aligned &= lines.are_line_aligned(shape, other_shape, other)
                targets.append((language, target))
            if not is_aligned:
                return self._of_document(next(self._sources.read([path])))
            own = LanguageFilter(self._language)
            blocks = own.marked(normalized(lines.line_blocks(source, self._language, targets)))
            with noting_unread() as unread:
                reading = self._spooled(ParallelReading(path), blocks)
            return replace(reading, foreign=own.skipped, unread=unread)

    def _of_document(self, reading: Reading) -> ParallelReading:
        translations = self._translations.get(reading.path)
        if any(block.excluded == "key" for block in islice(reading.all_blocks(), _SAMPLE_BLOCKS)):
            raise ReadError(
                "its sources are keys or empty. Name the file that has the text in the corpus's "
                "language, and give this one with --translation"
            )
        if reading.error or not translations:
            return ParallelReading(**vars(reading))
        reading.unread = [note for note in reading.unread if UNNAMED_LANGUAGE not in note]
        result = ParallelReading(reading.path, None, reading.foreign, reading.unread)
        result.included = reading.included
        blocks: Iterable[Block] = reading.all_blocks()
        for translation in translations:
            if translation.path == reading.path:
                blocks = _named(blocks, translation.language)
            else:
                blocks = self._attached(list(blocks), translation, result)
        return self._spooled(result, blocks)

    def _attached(
        self, blocks: list[Block], translation: Translation, reading: ParallelReading
    ) -> list[Block]:
        language, path = translation
        is_bilingual = (format_of(path) or TEXT).is_bilingual
        side = self._language if is_bilingual else base_language(language)
        if side not in self._targets:
            self._targets[side] = DocumentReader(side, choose=_translation_format)
        (other,) = self._targets[side].read([path])
        if other.error:
            raise _in_translation(path, other.error)
        reading.unread += (f"in {path}, {n}" for n in other.unread if UNNAMED_LANGUAGE not in n)
        reading.included |= other.included - {None}  # the source has the same references
        if is_bilingual:
            targets = [_only(block, language) for block in _named(other.all_blocks(), language)]
            match = matching.by_source
        else:
            targets = list(other.blocks())
            is_keyed = all(block.key for block in (*blocks[:1], *targets[:1]))
            match = matching.by_key if is_keyed else matching.by_order
        # A key pairs a string whatever its language. A manual's other languages are not translated.
        places = [
            place
            for place, block in enumerate(blocks)
            if not block.excluded or (block.key and block.excluded in ("foreign", "no words"))
        ]
        matches = match([blocks[place] for place in places], targets, language)
        reading.without_source += matches.unused
        for place, found in zip(places, matches.targets, strict=True):
            if found:
                others = _others(blocks[place], language)
                blocks[place] = blocks[place]._replace(translations=(*others, *found))
        return blocks

    def _spooled(self, reading: ParallelReading, blocks: Iterable[Block]) -> ParallelReading:
        translations = self._translations[reading.path]
        unaligned: Counter[str] = Counter()

        def counted() -> Iterator[Block]:
            for block in blocks:
                present = [target.language for target in block.translations]
                for language, _ in translations:
                    unaligned[language] += not (
                        block.excluded or serving_languages(language, present)
                    )
                yield block

        spool = Spool(packed(counted()), blocks_in)
        for translation in translations:
            _check_language(spool, translation, self._language)
        return replace(reading, _blocks=spool, unaligned=dict(+unaligned))

    def close(self) -> None:
        for reader in (self._sources, *self._targets.values()):
            reader.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _translation_format(path: Path) -> Format:
    return (format_of(path) or TEXT)._replace(keeps_foreign=True)


def _check_language(blocks: Iterable[Block], translation: Translation, own: str) -> None:
    """A French file given as German would fill the German memory with French."""
    language, path = translation
    if script_of(language) != "Latn":
        return  # the script would be reported as its best-known language
    sample = " ".join(
        target.text
        for block in islice(blocks, _SAMPLE_BLOCKS)
        for target in block.translations
        if target.language == language and target.text != block.text
    )
    if (actual := other_language(sample, base_language(language))) not in (None, own):
        raise ReadError(
            f"its translation {path} seems to be in {actual}, not in {language}. "
            "Correct the language or the path of --translation"
        )


def _opened(path: Path, language: str, stack: ExitStack) -> tuple[Path, lines.Shape]:
    try:
        check_size(files.size_of(path), TEXT.max_bytes)
        on_disk = stack.enter_context(files.unpacked(path, TEXT.max_bytes))
        return on_disk, lines.shape_of(on_disk, language)
    except OSError as error:
        raise ReadError(describe_os_error(error)) from None


def _in_translation(path: Path, error: object) -> ReadError:
    return ReadError(f"its translation {path} cannot be used: {error}")


def _named(blocks: Iterable[Block], language: str) -> Iterator[Block]:
    """Give the language to the translations whose file names none."""
    for block in blocks:
        named = (each._replace(language=each.language or language) for each in block.translations)
        yield block._replace(translations=tuple(named))


def _only(block: Block, language: str) -> Block:
    same = [target for target in block.translations if same_language(target.language, language)]
    tags = serving_languages(language, [t.language for t in same]) or [t.language for t in same]
    return block._replace(translations=tuple(t for t in same if t.language == tags[0]))


def _others(block: Block, language: str) -> Iterator[Target]:
    """A bilingual source's own translation gives way to the one that the user names."""
    return (target for target in block.translations if target.language not in ("", language))
