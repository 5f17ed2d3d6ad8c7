import pytest

from compdb.dictionary.files import choose_format, render
from compdb.dictionary.files.readers import read_file
from compdb.text.languages.tags import serving_languages, target_languages


@pytest.fixture
def read(tmp_path):
    def read(content, name="terms.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path, "en", **options)

    return read


@pytest.fixture
def write(tmp_path):
    def write(name, rows, format=None, to=None):
        path = tmp_path / name
        stored = {each.language for row in rows for each in row.translations}
        languages = {tag: serving_languages(tag, stored) for tag in target_languages(to, "en")}
        content, skipped = render(rows, choose_format(path, format), "en", languages, path.suffix)
        path.write_bytes(content)
        return path, {item.term: item.reason for item in skipped}

    return write
