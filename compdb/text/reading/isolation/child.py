"""The reading process: it takes requests on standard input and answers on standard output.

It answers each file with batches of blocks, as bytes, and then with what was left out or an error.
"""

import faulthandler
import os
import pickle
import queue
import sys
import threading
from typing import IO, Any

from compdb.errors import ReadError
from compdb.text.reading.extraction import extract


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[tuple[Any, ...]]) -> None:
    """The pipe closes when the parent dies, and that ends this process even in mid-file."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def main() -> None:
    # The pipes move off the standard streams, where a library might print or read.
    incoming, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: queue.SimpleQueue[tuple[Any, ...]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    def answer(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    while True:
        path, file_format, language, seconds = requests.get()
        # For an orphan stuck in C code, where the listening thread never gets to run.
        faulthandler.dump_traceback_later(seconds + 5, exit=True, file=sys.stderr)
        try:
            answer(extract(path, file_format, language, answer))
        except ReadError as error:
            answer(str(error))
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()
