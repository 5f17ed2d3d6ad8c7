"""The installed program does the main job, far from the checkout and with nothing set up."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
SHIPPED = ["pyproject.toml", "README.md", "LICENSE", ".gitignore", "compdb", "migrations", "sql"]
IS_ROOT = os.geteuid() == 0
NOBODY = 65534
MANUAL = """
Replace the toner cartridge when the light blinks. Shake the toner cartridge gently before use.
Never open a toner cartridge. The print queue holds your jobs until the printer is ready.
To cancel a job, open the print queue and select it. An empty print queue shows nothing.
"""

# Every pair of choices occurs once. Only root can be root, so others run the last two.
CASES = [
    ("wheel", "root", "installed"),
    ("git", "root", "fetched"),
    ("wheel", "ordinary", "fetched"),
    ("git", "ordinary", "installed"),
]
ORDINARY = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if IS_ROOT else {}


def execute(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stderr
    return done


def uv(*arguments):
    execute(sys.executable, "-m", "uv", *arguments, umask=0o022)


@pytest.fixture(scope="module")
def place():
    """A folder that, unlike pytest's, every user may enter."""
    with tempfile.TemporaryDirectory(prefix="compdb installed ", dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def python():
    """An interpreter that the ordinary user may run, which one in root's home is not."""
    check = "import sys; sys.exit(sys.version_info < (3, 11))"
    for candidate in (sys.executable, "/usr/local/bin/python3", "/usr/bin/python3"):
        try:
            if subprocess.run([candidate, "-c", check], cwd="/", **ORDINARY).returncode == 0:
                return candidate
        except OSError:
            continue
    pytest.fail("Install a Python of version 3.11 or later that every user can run.")


@pytest.fixture(scope="module")
def programs(place, python):
    """The `compdb` command of two environments, whose sources are gone."""
    source = place / "source"
    source.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(
            CHECKOUT / name, source / name
        )
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    execute(*git, "init")
    execute(*git, "add", ".")
    execute(*git, "commit", "--no-gpg-sign", "--message", "Snapshot")
    uv("build", source, "--out-dir", place / "dist")  # the wheel is built from the sdist

    wanted = {"wheel": next((place / "dist").glob("*.whl")), "git": f"git+{source.as_uri()}"}
    for name, requirement in wanted.items():
        uv("venv", "--python", python, place / name)
        uv("pip", "install", "--python", place / name, requirement)
    shutil.rmtree(source)
    return {name: place / name / "bin" / "compdb" for name in wanted}


@pytest.mark.parametrize(("origin", "user", "postgres"), CASES if IS_ROOT else CASES[2:])
def test_installed_program_does_the_main_job(place, programs, origin, user, postgres):
    home = place / f"home of {origin} {user}"
    home.mkdir(mode=0o700)
    (home / "manual.txt").write_text(MANUAL)
    if user == "ordinary" and IS_ROOT:
        for path in (home, home / "manual.txt"):
            os.chown(path, NOBODY, NOBODY)

    ours = ("COMPDB_", "XDG_", "PYTHON", "PG")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment |= {"HOME": str(home), "PATH": os.defpath, "LC_ALL": "C"}
    if postgres == "fetched":
        environment["COMPDB_POSTGRES"] = "conda-forge"
    if user == "root":
        environment["COMPDB_CACHE"] = str(place / "cache")  # else it would fetch into /var/cache
    identity = ORDINARY if user == "ordinary" else {}

    def compdb(*arguments):
        return execute(programs[origin], *arguments, cwd=home, env=environment, **identity)

    try:
        notes = compdb("ingest", "manual.txt").stderr
        compdb("rescore")
        best = json.loads(compdb("top", "-n", "3", "--json").stdout)
        server = compdb("sql", "SELECT version()").stdout
    finally:
        compdb("db", "stop")
    assert {"toner cartridge", "print queue"} <= {row["term"] for row in best}
    assert 'Created corpus "compdb" on the private server' in notes
    assert ("Fetching postgresql" in notes) == ("conda" in server)
    assert postgres == "installed" or "conda" in server
    assert home.stat().st_mode & 0o777 == 0o700
