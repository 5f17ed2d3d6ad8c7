"""Small cases that compdb once got wrong, each run as commands on a new corpus."""

import json
import os
import runpy
import sys
from pathlib import Path

import pytest


def pytest_generate_tests(metafunc):
    folder = Path(os.environ.get("COMPDB_DATA", ""), "faults")
    cases = [case for path in folder.glob("*.json") for case in json.loads(path.read_bytes())]
    assert cases, "Set COMPDB_DATA to the data folder, or run `make acceptance DATA=FOLDER`."
    metafunc.parametrize("case", cases, ids=[case["name"] for case in cases])


@pytest.mark.usefixtures("template")  # which stops the server afterwards
def test_case_gives_the_right_result(data, case):
    faults = runpy.run_path(str(data / "faults" / "run.py"))["faults"]
    assert faults(str(Path(sys.executable).with_name("compdb")), case) == []
