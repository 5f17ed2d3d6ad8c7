import pytest

from compdb.engines.access import checked_url
from compdb.errors import UsageError


@pytest.mark.parametrize(
    "url", ["https://mt.example/v1", "http://localhost:8080/v1/", "http://[::1]/v1 "]
)
def test_url_ends_in_a_slash_so_that_its_path_is_kept(url):
    assert checked_url(url).endswith("/v1/")


@pytest.mark.parametrize(
    "url",
    ["", "mt.example", "ftp://mt.example", "https://a:key@mt.example", "https://mt.example:x"],
)
def test_malformed_url_is_refused_and_not_shown(url):
    with pytest.raises(UsageError, match="malformed"):
        checked_url(url)


@pytest.mark.parametrize("url", ["http://mt.example", "http://localhost.example"])
def test_key_never_crosses_a_network_unencrypted(url):
    with pytest.raises(UsageError, match="unencrypted"):
        checked_url(url)
