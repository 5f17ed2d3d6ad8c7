"""Who is let in, and the command. Every request goes to the server that the test started."""

import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest


def fetch(url, path=None, method="GET", **headers):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.hostname, parts.port)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    body = "{}" if method == "POST" else None
    connection.request(
        method,
        path or url.removeprefix(f"http://{parts.netloc}"),
        body,
        {"Content-Type": "application/json"} | headers,
    )
    with connection.getresponse() as response:
        response.read()
    connection.close()
    return response


@pytest.fixture
def pulse(manual):
    return f"api/v1/corpora/{manual.address.corpus}/pulse"


def test_only_the_token_opens_anything(server, pulse):
    pages = ["?corpus=any", "static/main.js", "api/v1/openapi.json"]
    for place, method in [*((page, "GET") for page in pages), (pulse, "POST")]:
        assert fetch(server.url + place, method=method).status == 200
        for start in ["/", "/wrong/", "/%C3%A9/", urlsplit(server.url).path[:-2] + "/"]:
            assert fetch(server.url, start + place, method).status == 403


def test_other_origins_and_host_names_are_refused(server, pulse):
    url, port = server.url + pulse, urlsplit(server.url).port
    for headers in [
        {"Host": f"example.invalid:{port}"},
        {"Host": "localhost.example.invalid"},
        {"Origin": "http://example.invalid"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "same-site"},
    ]:
        assert fetch(url, method="POST", **headers).status == 403, headers
    own = f"localhost:{port}"
    assert fetch(url, method="POST", Host=own, Origin=f"http://{own}").status == 200


def test_the_api_describes_itself(reviewer):
    client = reviewer("tester")
    paths = client.http.get("../../openapi.json").json()["paths"]
    assert paths["/api/v1/corpora/{corpus}/upload"].keys() == {"put"}
    check = paths["/api/v1/corpora/{corpus}/check_files"]["post"]
    assert check["description"] and check["requestBody"]["required"]


def test_page_may_load_nothing_from_elsewhere(server):
    policy = fetch(server.url).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r"-src ([^;]+)", policy)) == {"'none'", "'self'"}


def test_address_given_to_the_browser_works_once(server):
    url = server.one_time_url()
    assert fetch(url).headers["Location"] == urlsplit(server.url).path
    assert fetch(url).status == 403


@pytest.mark.parametrize("exists", [True, False])
def test_command_prints_its_address_and_listens_on_loopback(manual, exists):
    name = manual.address.corpus if exists else "unknown"
    server = ["--db", url] if (url := os.environ.get("COMPDB_TEST_URL")) else []
    command = [sys.executable, "-m", "compdb", "review", "--no-browser", "--port", "0", *server]
    with subprocess.Popen(
        [*command, "--corpus", name], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = process.stdout.readline().strip()
            assert fetch(url).headers["Location"] == f"?corpus={name}"
            sockets = psutil.Process(process.pid).net_connections()
            assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
        finally:
            process.terminate()
    assert process.returncode == 0 or sys.platform == "win32"


@pytest.mark.usefixtures("corpus")
def test_taken_port_is_explained(server, run):
    taken = run("review", "--no-browser", "--port", urlsplit(server.url).port)
    assert taken.status == 1 and "Give another --port" in taken.err
