from pathlib import Path
from xml.sax.saxutils import escape

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def memory(write):
    """Writes a TMX file of (source, target) pairs."""

    def memory(name, pairs, language="de"):
        units = "".join(
            f'<tu><tuv xml:lang="en"><seg>{escape(source)}</seg></tuv>'
            f'<tuv xml:lang="{language}"><seg>{escape(target)}</seg></tuv></tu>'
            for source, target in pairs
        )
        return write(name, f'<tmx version="1.4"><header srclang="en"/><body>{units}</body></tmx>')

    return memory


@pytest.fixture
def translated(corpus):
    """The example manual and its memory, scored."""
    corpus.ingest([EXAMPLES / "manual.md", EXAMPLES / "memory.tmx"])
    corpus.rescore()
    return corpus
