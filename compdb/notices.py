"""Progress notes and warnings, which the command line shows on standard error."""

import logging
import re
import shlex
import sys
from subprocess import list2cmdline

log = logging.getLogger("compdb")

# Advice names a command in backticks; a quoted word in it may hold one too.
_COMMAND = re.compile(r"""`(compdb (?:'[^'\n]*'|"[^"\n]*"|[^`\n])*+)`""")
# These are about a server, and `db stop` about the private one.
_NOT_FOR = {"compdb db list": ["--corpus"], "compdb db stop": ["--corpus", "--db"]}


def quoted(word: object) -> str:
    """A term, name or path as the user's shell needs it in a command."""
    return list2cmdline([str(word)]) if sys.platform == "win32" else shlex.quote(str(word))


def with_options(text: str, options: dict[str, str]) -> str:
    """Add options to each command that the text advises, unless it has them."""

    def completed(command: re.Match[str]) -> str:
        # Whatever follows a bare -- is no option.
        head, separator, tail = command[1].partition(" -- ")
        settled = head.split() + _NOT_FOR.get(head.partition(" --")[0], [])
        added = [f"{name} {value}" for name, value in options.items() if name not in settled]
        return f"`{' '.join([head, *added])}{separator}{tail}`"

    return _COMMAND.sub(completed, text)
