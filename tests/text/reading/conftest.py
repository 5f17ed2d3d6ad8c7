import pytest

from compdb.text.reading import DocumentReader


@pytest.fixture(scope="package")
def readers():
    """One reader for each language, so that the tests share its child process."""
    by_language = {}
    yield lambda language: by_language.setdefault(language, DocumentReader(language))
    for reader in by_language.values():
        reader.close()


@pytest.fixture
def write(tmp_path):
    def write(name, content="Close the valve."):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(readers, write):
    """Write a file and give its reading."""

    def read(name, content, language="en"):
        (reading,) = readers(language).read([write(name, content)])
        return reading

    return read


@pytest.fixture
def blocks(read):
    """Write a file that must be readable and give its blocks."""

    def blocks(name, content, language="en"):
        reading = read(name, content, language)
        assert reading.error is None
        return [block.tokens or block.text for block in reading.blocks()]

    return blocks
