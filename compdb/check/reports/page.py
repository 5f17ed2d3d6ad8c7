"""One HTML page that needs no other file and runs no script."""

from collections.abc import Callable
from typing import BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from compdb.check.findings import CheckReport


def write(file: BinaryIO, report: CheckReport, advise: Callable[[str], str]) -> None:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.get_template("page.html").stream(report=report, advise=advise).dump(file, "utf-8")
