"""The messages between compdb and its reading process."""

import marshal
from typing import IO, Any

_LENGTH_BYTES = 8


def send(pipe: IO[bytes], *message: Any) -> None:
    data = marshal.dumps(message)
    pipe.write(len(data).to_bytes(_LENGTH_BYTES) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> tuple[Any, ...]:
    """The next message; EOFError when the other side has gone."""
    return marshal.loads(pipe.read(int.from_bytes(pipe.read(_LENGTH_BYTES))))
