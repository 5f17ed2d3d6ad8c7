import asyncio
from concurrent.futures import ThreadPoolExecutor

from compdb.runtime.downloads import fetch


def test_a_package_is_fetched_from_within_an_event_loop(tmp_path):
    async def notebook_cell():
        return fetch("six 1.16.*", tmp_path / "six", dependencies=False)

    with ThreadPoolExecutor(1) as kernel:  # this thread may have Playwright's loop
        folder = kernel.submit(asyncio.run, notebook_cell()).result()
    assert (folder / "site-packages" / "six.py").is_file()
