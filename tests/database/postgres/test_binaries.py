import tempfile
from pathlib import Path

import pytest

from compdb.database.postgres import binaries
from compdb.database.postgres.binaries import find_binaries
from compdb.errors import ServerError


@pytest.fixture
def install(monkeypatch):
    """Puts programs that only state a version on the PATH of an otherwise bare machine."""
    monkeypatch.delenv("COMPDB_POSTGRES", raising=False)
    monkeypatch.setattr(binaries, "_USUAL_PLACES", ())
    monkeypatch.setenv("PATH", "")
    # Not below tmp_path: run by root, the server's account could not reach that.
    with tempfile.TemporaryDirectory(dir="/tmp") as root:
        Path(root).chmod(0o755)

        def install(version, programs=("initdb", "pg_ctl", "postgres")):
            folder = Path(root, version).resolve()
            folder.mkdir()
            folder.chmod(0o755)
            for name in programs:
                (folder / name).write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {version}'\n")
                (folder / name).chmod(0o755)
            monkeypatch.setenv("PATH", str(folder), prepend=":")
            return folder

        yield install


def test_new_cluster_takes_the_newest_and_an_old_one_its_own_version(install):
    old, new = install("15.4"), install("17beta1")
    install("18.1", programs=["initdb"])
    assert find_binaries().folder == new
    assert find_binaries(15).folder == old


def test_what_is_not_installed_is_fetched(install, monkeypatch):
    install("14.9")
    monkeypatch.setattr(binaries, "_fetch", lambda major: install(f"{major}.1"))
    assert find_binaries().major == 17
    assert find_binaries(16).major == 16


def test_named_folder_wins_and_must_fit_the_cluster(install, monkeypatch):
    install("17.2")
    monkeypatch.setenv("COMPDB_POSTGRES", str(install("16.2")))
    assert find_binaries().major == 16
    with pytest.raises(ServerError, match=r"COMPDB_POSTGRES names .* PostgreSQL 17"):
        find_binaries(17)
