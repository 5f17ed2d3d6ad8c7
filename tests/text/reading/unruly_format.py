"""A format whose files say how their reader should misbehave."""

import os
import sys
import threading


def read(path, language):
    order = path.read_text()
    yield str(os.getpid())
    if order == "crash":
        os._exit(3)
    if order == "raise":
        raise KeyError("part")
    if order == "print":
        print("noise", flush=True)
        print("noise", file=sys.stderr, flush=True)
    if order in ("hang", "swell"):
        ballast = b"x" * (200 << 20 if order == "swell" else 1)
        path.with_suffix(".started").write_text(f"{os.getpid()} {len(ballast)}")
        threading.Event().wait()
