import pytest

from compdb.database import postgres


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """The address of a private cluster that does not exist yet."""
    monkeypatch.delenv("COMPDB_URL", raising=False)
    monkeypatch.delenv("COMPDB_CORPUS", raising=False)
    monkeypatch.setenv("COMPDB_HOME", str(tmp_path / "home"))
    address = postgres.locate()
    yield address
    postgres.stop(address)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """The address of a corpus on a private cluster that one file's tests share."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("COMPDB_URL", raising=False)
        patch.setenv("COMPDB_HOME", str(tmp_path_factory.mktemp("home")))
        address = postgres.locate(corpus="manuals")
    postgres.connect(address, create=True).close()
    yield address
    postgres.stop(address)
