"""Passwords, sessions, proxies, limits and the provider. All servers are the test's own."""

from dataclasses import replace

import pytest
from fastapi.testclient import TestClient
from joserfc.jwk import RSAKey

from compdb.errors import UsageError
from compdb.web import team as gate
from compdb.web.team import Provider
from tests.web.driving import listed, ready
from tests.web.provider import MockProvider
from tests.web.team import PASSWORD, api, client, signed_in, team_server


def attempt(own, name="reviewer", password=PASSWORD):
    return own.post("sign_in", json={"name": name, "password": password})


def test_a_name_has_any_capitals_and_a_failure_tells_nothing(team, accounts):
    accounts.add("no password")
    own = client(team)
    wrong = [attempt(own, *each) for each in [("reviewer", "x"), ("x", "x"), ("no password", "")]]
    assert {(each.status_code, each.text) for each in wrong} == {(401, wrong[0].text)}
    cookie = attempt(own, " Reviewer").headers["Set-Cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie
    assert own.post("session").json()["name"] == "reviewer"


def test_failures_make_the_next_attempt_wait(team, accounts):
    own = client(team)
    assert [attempt(own, password="wrong").status_code for _ in range(3)] == [401] * 3
    with accounts.transaction() as connection:  # so that the test needs no clock
        connection.execute("UPDATE compdb_accounts.attempts SET count = 12 WHERE count = 3")
    refused = attempt(own)
    assert refused.status_code == 429 and 400 < int(refused.headers["Retry-After"]) <= 512
    assert attempt(own, "admin").status_code == 200
    with accounts.transaction() as connection:
        connection.execute("UPDATE compdb_accounts.attempts SET latest = latest - interval '513 s'")
    assert attempt(own).status_code == 200


def test_a_new_password_ends_the_other_sessions(team):
    own, other = signed_in(team, "reviewer"), signed_in(team, "reviewer")
    for old, new, status in [("wrong", "long enough", 403), (PASSWORD, "short", 400)]:
        assert own.post("change_password", json={"old": old, "new": new}).status_code == status
    own.post("change_password", json={"old": PASSWORD, "new": "long enough"}).raise_for_status()
    assert [each.post("session").json()["name"] for each in (own, other)] == ["reviewer", None]


def test_a_session_is_good_on_another_process(team, manual):
    with team_server() as second:
        other = client(second)
        other.cookies = signed_in(team, "reviewer").cookies
        assert other.post(f"{api(manual)}/pulse").status_code == 200


@pytest.mark.parametrize(
    ("trusted", "headers", "status"),
    [
        ([], {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}, 403),
        (["127.0.0.0/8"], {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "http"}, 403),
        (["127.0.0.0/8"], {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}, 200),
    ],
)
def test_a_password_comes_only_through_a_trusted_proxy(accounts, trusted, headers, status):
    accounts.add("reviewer", PASSWORD)
    with team_server(trusted_proxies=trusted) as server:
        answer = attempt(client(server, **headers))
    assert answer.status_code == status
    assert ("secure" in answer.headers.get("Set-Cookie", "")) == (status == 200)


def test_another_host_cannot_send_a_password(team):
    remote = TestClient(team.app, "http://testserver/api/v1/", client=("192.0.2.7", 1234))
    assert attempt(remote).status_code == 403
    assert not remote.post("session").json()["takes_passwords"]


def test_requests_are_limited_in_size_and_rate(team, accounts, manual, monkeypatch):
    own = client(team, accounts.new_token("translator", manual.address.corpus))
    texts = ["x" * 1_000_000] * 17
    assert own.post(f"{api(manual)}/match", json={"to": "de", "texts": texts}).status_code == 413
    monkeypatch.setattr(gate, "_STRANGERS_RATE", 2)
    stranger = client(team)
    # The count starts again each minute, which may fall between two of these.
    assert 429 in [stranger.post("session").status_code for _ in range(6)]
    assert stranger.get("health").status_code == own.post("session").status_code == 200


ADA = {"sub": "1", "email": "Ada@example.org", "email_verified": True}


@pytest.fixture
def company(accounts):
    """A provider, and a server that uses it. Ada has an account."""
    accounts.add("ada@example.org")
    with (
        MockProvider() as mock,
        team_server(provider=Provider(mock.issuer, "compdb", "secret")) as server,
    ):
        server.app.settings = replace(server.app.settings, public_url=server.url)
        yield mock, server


def through_provider(company, claims, *, returns_in_other_browser=False):
    mock, server = company
    mock.claims, own = claims, client(server)
    back = own.get(own.get("oidc_start").headers["Location"]).headers["Location"]
    own = client(server) if returns_in_other_browser else own
    own.get(back, headers={"Sec-Fetch-Site": "cross-site"})
    return own.post("session").json()


def test_the_provider_signs_in_only_those_who_have_an_account(company):
    unverified, stranger = ADA | {"email_verified": False}, ADA | {"email": "bob@example.org"}
    assert "did not vouch" in through_provider(company, unverified)["problem"]
    assert "no account" in through_provider(company, stranger)["problem"]
    assert through_provider(company, ADA)["name"] == "ada@example.org"
    assert through_provider(company, ADA | {"sub": "her successor"})["name"] is None
    assert through_provider(company, ADA)["name"] == "ada@example.org"


def test_an_answer_that_is_not_for_this_sign_in_is_refused(company):
    for wrong in [{"aud": "other"}, {"iss": "https://example.invalid"}, {"nonce": "x"}, {"exp": 1}]:
        assert through_provider(company, ADA | wrong)["name"] is None, wrong
    assert through_provider(company, ADA, returns_in_other_browser=True)["name"] is None
    company[0].signing_key = RSAKey.generate_key(2048)
    assert through_provider(company, ADA)["name"] is None


def test_the_page_signs_in_through_the_provider(company, accounts, manual, visit):
    mock, server = company
    mock.claims = ADA
    accounts.set_role("ada@example.org", manual.address.corpus, "reviewer")
    page = visit(f"{server.url}?corpus={manual.address.corpus}")
    page.get_by_role("link", name="Sign in with your company account").click()
    assert "heat pump" in listed(ready(page))


def test_a_provider_must_use_https():
    with pytest.raises(UsageError, match="https"):
        Provider("http://login.example.invalid", "compdb", "secret")
