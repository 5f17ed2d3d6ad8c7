import traceback

import pytest
from psycopg.conninfo import conninfo_to_dict

from compdb.database.postgres import connection_url, locate
from compdb.errors import UsageError


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in ("COMPDB_URL", "COMPDB_CORPUS", "PGHOST", "PGPORT"):
        monkeypatch.delenv(name, raising=False)


def test_default_is_the_private_server_and_touches_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPDB_HOME", str(tmp_path / "home"))
    address = locate()
    assert (address.corpus, address.private) == ("compdb", True)
    assert address.describe() == f'corpus "compdb" on the private server ({tmp_path / "home"})'
    assert not (tmp_path / "home").exists()


def test_corpus_comes_from_argument_then_variable_then_url(monkeypatch):
    monkeypatch.setenv("COMPDB_URL", "postgresql://db.example/from_url")
    assert locate().corpus == "from_url"
    assert locate("postgresql://db.example").corpus == "compdb"
    monkeypatch.setenv("COMPDB_CORPUS", "from_variable")
    assert locate().corpus == "from_variable"
    assert locate(corpus="from_argument").corpus == "from_argument"


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://mt:s3cret@db.example:6000/acme",
        " postgres://mt:s3cret@db.example:6000/acme\n",
        "postgresql+psycopg://mt:s3cret@db.example:6000/acme",
        "jdbc:postgresql://db.example:6000/acme?user=mt&password=s3cret",
        "host=db.example port=6000 dbname=acme user=mt password=s3cret",
    ],
)
def test_spellings_of_one_url_agree_and_hide_the_password(url):
    address = locate(url)
    assert address.describe() == 'corpus "acme" on the server db.example:6000'
    assert "s3cret" not in repr(address)
    assert connection_url(address) == "postgresql://mt:s3cret@db.example:6000/acme"


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://mt:p%40%2F%25%20:@[2001:db8::1]:6000/a%20b%2Fc?sslmode=verify-full",
        "postgresql:///acme?host=/run/some%20folder&port=6000",
        "postgresql://one.example:1,two.example:2/acme?user=mt@team",
        "dbname=acme password=alone",
    ],
)
def test_connection_url_means_what_the_given_url_meant(url):
    assert conninfo_to_dict(connection_url(locate(url))) == conninfo_to_dict(url)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://mt:top@s3cret@db.example/acme",
        "postgresql://mt:top?x@s3cret@db.example/acme",
        "postgresql://mt:top/s3cret@db.example/acme",
        "postgresql://mt:12/s3cret?x@db.example/acme",
        "postgresql://mt:123/s3cret@db.example/acme",
        "postgresql://mt:100%s3cret@db.example/acme",
        "postgresql://mt:%ffs3cret@db.example/acme",
        "postgresql://mt:s3cret/acme",
        "postgresql://mt:s3cret@db.example:99999/acme",
        "postgresql://mt:s3cret@[db.example/acme",
        "postgresql://mt:s3cret@db.example/acme?colour=red",
        "mysql://mt:s3cret@db.example/acme",
        "mt:s3cret@db.example/acme",
        "",
    ],
)
def test_malformed_url_is_refused_without_its_password(url):
    with pytest.raises(UsageError, match="malformed") as caught:
        locate(url)
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    "name", ["", " ", "é" * 32, "a\nb", "postgres", "template1", "postgresql://mt:s3cret@h/d"]
)
def test_unusable_corpus_name_is_refused(name):
    with pytest.raises(UsageError) as caught:
        locate(corpus=name)
    assert "s3cret" not in str(caught.value)
