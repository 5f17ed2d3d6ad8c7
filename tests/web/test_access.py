"""Every route of the team's server against every kind of caller."""

import re

import pytest

from compdb.web.app import all_routes
from tests.web.team import PASSWORD, ROLES, api, client, signed_in

ROUTES = [route for _, route in all_routes()]
GUARDED = [route for route in ROUTES if route.right != "anyone"]
# Written out, and not read from the code under test.
MEMBER = {"download", "look_up", "hold_tokens", "own_account"}
RIGHTS = {
    "translator": MEMBER | {"propose"},
    "reviewer": MEMBER | {"propose", "read", "decide"},
    "approver": MEMBER | {"read", "approve"},
    "admin": MEMBER | {"propose", "read", "decide", "approve", "manage", "give_roles"},
}
RIGHTS["root"] = RIGHTS["admin"] | {"administer"}
NOT_BY_TOKEN = {"hold_tokens", "give_roles", "own_account", "administer"}


def ask(own, route, corpus, **options):
    """With a body that no route takes, so that one that lets the caller in does nothing."""
    path = re.sub(r"{\w+}", "x", route.path.replace("corpora/{corpus:path}", corpus))
    body = "[" if route.method == "POST" else None
    return own.request(route.method, path.lstrip("/"), content=body, **options)


def let_in(own, corpus):
    routes = [route for route in GUARDED if route.name != "omegat"]  # it reads no header
    answers = {route.name: ask(own, route, corpus).status_code for route in routes}
    assert set(answers.values()) <= {400, 403}, answers
    return {name for name, status in answers.items() if status == 400}


def needing(rights):
    return {route.name for route in GUARDED if route.right in rights} - {"omegat"}


def test_few_routes_are_open_to_strangers_or_to_translators():
    def named(*rights):
        return {route.name for route in ROUTES if route.right in rights}

    assert named("anyone") == {"health", "session", "sign_in", "oidc_start", "oidc_callback"}
    assert named("download") == {"glossary", "omegat"}
    with_text = {"contexts", "details", "rows", "export", "setting", "changes", "check_files"}
    assert with_text <= named("read")
    assert {"decisions", "save", "revert", "settle"} <= named("decide")
    assert "ingest" in named("manage")
    assert {"create_corpus", "add_account", "reset_password", "follow"} <= named("administer")


def test_the_application_has_no_route_but_these(team, manual):
    described = client(team).get("openapi.json").json()["paths"]
    assert set(described) == {f"/api/v1{route.path}".replace(":path", "") for route in ROUTES}


@pytest.mark.parametrize("name", RIGHTS)
def test_each_role_has_its_routes_and_no_other(team, accounts, manual, name):
    assert let_in(signed_in(team, name), api(manual)) == needing(RIGHTS[name])
    token = accounts.new_token(name, manual.address.corpus)
    assert let_in(client(team, token), api(manual)) == needing(RIGHTS[name] - NOT_BY_TOKEN)
    narrow = accounts.new_token(name, manual.address.corpus, glossary_only=True)
    assert let_in(client(team, narrow), api(manual)) == {"glossary"}


def test_another_corpus_looks_like_none(team, accounts, manual, corpus):
    accounts.add("both", PASSWORD)
    for each in (manual, corpus):
        accounts.set_role("both", each.address.corpus, "admin")
    tokens = [accounts.new_token(name, manual.address.corpus) for name in ("both", "root")]
    callers = [signed_in(team, "admin"), *(client(team, token) for token in tokens)]
    for own in callers:
        for route in (each for each in GUARDED if each.has_corpus and each.name != "omegat"):
            other, none = (ask(own, route, place) for place in (api(corpus), "corpora/none"))
            assert (other.status_code, other.text) == (404, none.text), route.name
        assert list(own.post("session").json()["corpora"]) == [manual.address.corpus]
        assert own.post(f"{api(manual)}/choices").json()["corpora"] == [manual.address.corpus]


def test_no_route_answers_without_a_valid_session_or_token(team, accounts, manual):
    name = manual.address.corpus
    revoked, removed = accounts.new_token("admin", name), accounts.new_token("reviewer", name)
    callers = [client(team), client(team, "wrong"), client(team, revoked), client(team, removed)]
    callers += [signed_in(team, role) for role in ROLES]
    accounts.revoke(accounts.tokens(name, "admin")[0].id, name)
    accounts.remove_role("reviewer", name)
    accounts.delete("translator")
    accounts.set_password("approver", "another password")
    cookies = dict(callers[-1].cookies)
    callers[-1].post("sign_out").raise_for_status()
    callers[-1].cookies.update(cookies)
    accounts.set_role("reviewer", name, "reviewer")  # which brings no token back
    for own in callers:
        assert {ask(own, route, api(manual)).status_code for route in GUARDED} == {401}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_no_route_answers_another_site(team, manual, headers):
    own = signed_in(team, "root")
    for route in (each for each in ROUTES if each.name != "oidc_callback"):
        assert ask(own, route, api(manual), headers=headers).status_code == 403, route.name
    assert own.post("session", headers={"Origin": team.url.rstrip("/")}).json()["name"] == "root"


def test_only_an_admin_reverts_an_ingest(team, corpus, accounts, write):
    operation = corpus.ingest(write("a.txt", "Oil the yaw motor."), jobs=1).operation
    accounts.set_role("reviewer", corpus.address.corpus, "reviewer")
    fields = {"operation": operation, "dry_run": False}
    assert signed_in(team, "reviewer").post(f"{api(corpus)}/revert", json=fields).status_code == 403
    assert len(corpus.documents()) == 1
    assert signed_in(team, "root").post(f"{api(corpus)}/revert", json=fields).status_code == 200
    assert corpus.documents() == []
