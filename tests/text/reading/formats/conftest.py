import io
import zipfile

import pytest


@pytest.fixture
def zipped():
    def zipped(members):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return data.getvalue()

    return zipped


@pytest.fixture
def shown(read):
    """Write a file and give one field of each block beside its text."""

    def shown(field, name, content):
        reading = read(name, content)
        assert reading.error is None
        return [(getattr(block, field), block.text) for block in reading.blocks()]

    return shown


@pytest.fixture
def marked(read):
    def marked(name, content):
        blocks = read(name, content).blocks()
        return [(block.text[a:b], how) for block in blocks for a, b, how in block.spans]

    return marked
