"""CoNLL-U: sentences that keep their own tokens, lemmas and tags."""

from collections.abc import Iterator
from pathlib import Path

import conllu
from conllu.exceptions import ParseException

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block, TaggedToken
from compdb.text.reading.cleaning.normal_form import clean
from compdb.text.reading.parsing.decoding import open_text

_UNIVERSAL_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_TAGS = frozenset(_UNIVERSAL_TAGS.split())


def read(path: Path, language: str) -> Iterator[Block]:
    with open_text(path, language) as file:
        try:
            for number, sentence in enumerate(conllu.parse_incr(file), start=1):
                if tokens := tuple(_tokens(sentence, number)):
                    text = "".join(token.form + " " * token.space_after for token in tokens)
                    yield Block(text.rstrip(), tokens=tokens)
        except ParseException as error:
            raise ReadError(
                f"it is not valid CoNLL-U ({error}). Give each token ten columns, between tabs"
            ) from None


def _tokens(sentence: conllu.TokenList, number: int) -> Iterator[TaggedToken]:
    joined_until, space_after_joined = 0, True
    for token in sentence:
        index = token["id"]
        space_after = (token.get("misc") or {}).get("SpaceAfter") != "No"
        if isinstance(index, tuple):
            # The parts of "don't" are written together; those of French "du" (de le) are not.
            first, kind, last = index
            if kind == "-":
                parts = (part["form"] for part in sentence if part["id"] in range(first, last + 1))
                if "".join(parts) == token["form"]:
                    joined_until, space_after_joined = last, space_after
            continue
        if index is not None and index <= joined_until:
            space_after = index == joined_until and space_after_joined
        form, tag = clean(token.get("form", "")), token.get("upos", "_").upper()
        if tag not in _TAGS:
            raise ReadError(
                f"in sentence {number}, {form[:40]!r} has the tag {tag[:40]!r}. "
                f"The fourth column must hold one of: {_UNIVERSAL_TAGS}"
            )
        lemma = clean(token["lemma"])
        if form:
            yield TaggedToken(form, form if lemma in ("", "_") else lemma, tag, space_after)
