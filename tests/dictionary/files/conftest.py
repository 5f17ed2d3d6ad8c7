import pytest

from compdb.dictionary.files import choose_format, read_file, write_file


@pytest.fixture
def read(tmp_path):
    def read(content, name="terms.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path, "en", **options)

    return read


@pytest.fixture
def write(tmp_path):
    def write(name, rows, format=None, **options):
        path = tmp_path / name
        chosen = choose_format(path, format)
        skipped = write_file(path, rows, format=chosen, language="en", **options)
        return path, {item.term: item.reason for item in skipped}

    return write
