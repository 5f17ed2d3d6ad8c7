"""Shows a long job's rate and time left on standard error: a bar on a terminal, else lines."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from compdb.cli.output import is_quiet, note

_SECONDS_BETWEEN_LINES = 30


def describe_pace(done: int, total: int, seconds: float, unit: str) -> str:
    if not (done and seconds):
        return ""
    rate = done / seconds
    shown = f"{float(f'{rate:.3g}'):,g}" if rate < 1000 else f"{float(f'{rate:.3g}'):,.0f}"
    left = f"about {_duration((total - done) / rate)} left" if done < total else "finishing"
    return f"{shown} {unit} a second, {left}"


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(round(seconds), 1)} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


@contextmanager
def showing_progress(title: str, unit: str) -> Iterator[Callable[[int, int], None]]:
    started: float | None = None
    noted = 0.0

    def elapsed() -> float:
        """Since the first report: a wait for another writer says nothing of the rate."""
        nonlocal started
        started = time.monotonic() if started is None else started
        return time.monotonic() - started

    def write_line(done: int, total: int) -> None:
        nonlocal noted
        if (seconds := elapsed()) >= noted + _SECONDS_BETWEEN_LINES and done:
            noted = seconds
            note(f"{title}: {100 * done // total}%, {describe_pace(done, total, seconds, unit)}.")

    if is_quiet() or not sys.stderr.isatty():
        yield write_line
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = (title, BarColumn(20), TaskProgressColumn(), "{task.description}")
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)

        def move_bar(done: int, total: int) -> None:
            pace = describe_pace(done, total, elapsed(), unit)
            bar.update(task, completed=done, total=total, description=pace)

        yield move_bar
