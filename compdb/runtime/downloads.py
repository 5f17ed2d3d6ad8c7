"""Fetches PostgreSQL and language models from conda-forge, once for each user."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from compdb.errors import CompdbError
from compdb.notices import log


def cache_folder() -> Path:
    """Where things live that can be fetched or computed again."""
    chosen = os.environ.get("COMPDB_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("compdb", False)


def build_once(folder: Path, build: Callable[[Path], None]) -> Path:
    """Have `build` fill `folder` unless that is done, safely beside other processes and kills."""
    finished = folder / ".finished"
    if not finished.exists():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(folder.name + ".lock")):
            if not finished.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                finished.touch()
    return folder


def fetch(spec: str, folder: Path, *, dependencies: bool) -> Path:
    """Put the newest conda-forge package that matches `spec` into `folder`."""

    def download(target: Path) -> None:
        import asyncio
        from multiprocessing.pool import ThreadPool

        log.info("Fetching %s from conda-forge into %s (first use only).", spec, target)
        fetching = _install(spec, target) if dependencies else _unpack(spec, target)
        try:
            # The caller's thread may have an event loop already, as in a notebook.
            with ThreadPool(1) as thread:
                thread.apply(asyncio.run, [fetching])
        except Exception as error:  # rattler's exceptions share no narrower base class
            raise CompdbError(
                f"Could not fetch {spec} from conda-forge: {str(error).strip()}. "
                "Check the name and the network, or install it yourself."
            ) from error

    return build_once(folder, download)


async def _install(spec: str, target: Path) -> None:
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, target, show_progress=False)


async def _unpack(spec: str, target: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
    records = [record for channel in found for record in channel]
    if not records:
        raise LookupError("there is no such package")
    newest = max(records, key=lambda record: (record.version, record.build_number))
    await download_and_extract(Client(), newest.url, target, newest.sha256)
