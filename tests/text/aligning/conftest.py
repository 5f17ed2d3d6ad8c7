import pytest

from compdb.text.aligning import ParallelReader, find_parallel, parse_translations


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content="Close the valve."):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def find():
    return lambda paths, *options: find_parallel(
        paths.split(), parse_translations(options, "en"), "en"
    )


@pytest.fixture
def read(find):
    """The reading of one file with the given values of --translation."""

    def read(path, *options):
        found = find(path, *options)
        assert found.problems == []
        with ParallelReader("en", found.translations) as reader:
            (reading,) = reader.read(found.files)
        return reading

    return read


@pytest.fixture
def sides(read):
    def sides(path, *options):
        reading = read(path, *options)
        assert reading.error is None
        return [(block.text, *(to.text for to in block.translations)) for block in reading.blocks()]

    return sides
