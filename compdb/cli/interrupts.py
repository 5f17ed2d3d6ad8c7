"""Ctrl-C, for those who press it several times."""

import math
import signal
import time

_SECONDS_TO_CLEAR_UP = 3


def calm_ctrl_c() -> None:
    """Ignore a quick second Ctrl-C, which would interrupt stopping the workers and then hang."""
    heard = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal heard
        if time.monotonic() - heard > _SECONDS_TO_CLEAR_UP:
            heard = time.monotonic()
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupt)
