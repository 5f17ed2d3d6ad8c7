import pytest


@pytest.fixture
def load(corpus, write):
    def load(text, name="terms.csv", **options):
        return corpus.import_dictionary(write(name, text), **options)

    return load
