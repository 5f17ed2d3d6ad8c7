"""Schemathesis makes up requests from the API's description. None may make the server fail."""

import subprocess
import sys

from tests.web.team import signed_in

# These would end the session, start processes or create databases.
LEFT_OUT = "sign_out|sign_in|change_password|reset_password|create_corpus|follow|oidc_.*"


def test_no_generated_request_is_a_server_error(team, corpus, write, tmp_path):
    corpus.ingest(write("a.txt", "Oil the yaw motor. The yaw motor turns the nacelle."), jobs=1)
    corpus.accept("yaw motor")
    corpus.set_translation("yaw motor", "de", "Azimutmotor")
    corpus.rescore()
    write("schemathesis.toml", f'[parameters]\n"path.corpus" = "{corpus.address.corpus}"\n')
    cookie = signed_in(team, "root").cookies["compdb_session"]
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{team.url}api/v1/openapi.json"),
            *("--header", f"Cookie: compdb_session={cookie}"),
            *("--exclude-operation-id-regex", f"^({LEFT_OUT})$"),
            *("--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"),
            *("--phases", "fuzzing", "--max-examples", "5", "--seed", "1"),
            *("--suppress-health-check", "all", "--request-timeout", "120"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr[-2000:]
