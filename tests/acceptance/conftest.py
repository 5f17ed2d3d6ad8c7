import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of outside data, which is not part of the project."""
    folder = os.environ.get("COMPDB_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.fail("Set COMPDB_DATA to the data folder, or run `make acceptance DATA=FOLDER`.")
    return Path(folder).resolve()
