"""Ctrl-C, for those who press it several times."""

import signal
from types import SimpleNamespace

import pytest

from compdb.cli import interrupts, main


def is_heard():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        return True
    return False


@pytest.mark.parametrize(
    ("inherited", "heard"),
    [(signal.default_int_handler, [True, False, False, True]), (signal.SIG_IGN, [False] * 4)],
)
def test_a_quick_repeat_lets_the_command_clear_up(monkeypatch, inherited, heard):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(interrupts, "time", clock)
    monkeypatch.setattr("sys.argv", ["compdb", "--version"])
    before = signal.signal(signal.SIGINT, inherited)
    try:
        with pytest.raises(SystemExit):
            main()
        for moment, expected in zip([0, 0.1, 2, 4], heard, strict=True):
            clock.now = moment
            assert is_heard() == expected
    finally:
        signal.signal(signal.SIGINT, before)
