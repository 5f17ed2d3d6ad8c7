from xml.sax.saxutils import escape

import pytest


@pytest.fixture
def xliff(write):
    """Writes pairs as an XLIFF file whose segments are s1, s2 and so on."""

    def xliff(pairs, name="job.xlf", language="de"):
        units = "".join(
            f'<trans-unit id="s{number}"><source>{escape(source)}</source>'
            f"<target>{escape(target)}</target></trans-unit>"
            for number, (source, target) in enumerate(pairs, 1)
        )
        head = f'<xliff version="1.2"><file source-language="en" target-language="{language}">'
        return write(name, f"{head}<body>{units}</body></file></xliff>")

    return xliff


@pytest.fixture
def glossary(corpus):
    corpus.set_translation("heat sink", "de", "Kühlkörper")
    corpus.set_translation("heat sink", "de", "Hitzesenke", "forbidden")
    corpus.set_translation("valve", "de", "Ventil")
    corpus.set_translation("relief valve", "de", "Überdrucksicherung")
    return corpus
