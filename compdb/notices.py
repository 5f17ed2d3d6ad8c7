"""Messages for people: the log, and the wording of advice for each interface.

A message states its cause first. A cure that names an option or a command follows in a sentence or
clause of its own, so that an interface without a command line can replace just that.
"""

import logging
import os
import re
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import list2cmdline

log = logging.getLogger("compdb")

# Advice names a command in backticks; a quoted word in it may hold one too.
_COMMAND = re.compile(r"""`(compdb (?:'[^'\n]*'|"[^"\n]*"|[^`\n])*+)`""")
_OPTION = re.compile(r"(?<!\S)--[a-z][a-z-]*")
_QUOTATION = re.compile(r"“[^”]*”")
# A colon before a command ends no clause, and nothing within a command or quotation marks does.
_CLAUSE = re.compile(
    rf"(?P<words>(?>{_COMMAND.pattern}|{_QUOTATION.pattern}|.)+?)"
    r"(?P<end>[.;]\s+|:\s++(?!`)|\.?\Z)",
    re.DOTALL,
)
# These are about a server, and `db stop` about the private one.
_NOT_FOR = {"compdb db list": ["--corpus"], "compdb db stop": ["--corpus", "--db"]}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def first_and_more(paths: Sequence[Path]) -> str:
    return f"{paths[0]}" + (f" and {len(paths) - 1:,} more" if paths[1:] else "")


def quoted(word: object) -> str:
    """A term, name or path as the user's shell needs it in a command."""
    return list2cmdline([str(word)]) if sys.platform == "win32" else shlex.quote(str(word))


def with_options(text: str, options: dict[str, str]) -> str:
    """Add options to each command that the text advises, unless it has them."""

    def completed(command: re.Match[str]) -> str:
        # Options must go before a bare --, after which everything is an argument.
        head, separator, tail = command[1].partition(" -- ")
        settled = head.split() + _NOT_FOR.get(head.partition(" --")[0], [])
        added = [f"{name} {value}" for name, value in options.items() if name not in settled]
        return f"`{' '.join([head, *added])}{separator}{tail}`"

    return _COMMAND.sub(completed, text)


@dataclass(frozen=True)
class Rewording:
    """Rewords a message for a reader who has no command line.

    Files in the `folders` are named from there down. A clause that names an option or a command
    is replaced by the first of the `cures` for one of those, and otherwise dropped. With
    `other_commands`, a command that has no cure is passed through that instead.
    """

    folders: Sequence[Path] = ()
    cures: Mapping[str, str] = field(default_factory=dict)
    other_commands: Callable[[str], str] | None = None

    def __call__(self, message: str) -> str:
        for folder in self.folders:
            message = message.replace(f"{folder}{os.sep}", "")
            message = message.replace(str(folder), "the dropped files")
        clauses: list[tuple[str, str]] = []  # the words of each, and what ends it
        for clause in _CLAUSE.finditer(message):
            words = clause["words"]
            if clauses and (cure := self._cure(words)) is not None:
                before, end = clauses[-1]
                if not cure or cure.lower() == before.lower():
                    clauses[-1] = before, clause["end"]
                    continue
                words = cure[0].upper() + cure[1:] if end.startswith(".") else cure
            clauses.append((words, clause["end"]))
        return "".join(words + end for words, end in clauses)

    def _cure(self, clause: str) -> str | None:
        """None for a clause that names no option or command."""
        advice = _QUOTATION.sub("", clause)
        commands, options = _COMMAND.findall(advice), _OPTION.findall(advice)
        for name, cure in self.cures.items():
            if name in options or any(command.startswith(name) for command in commands):
                return cure
        if commands and self.other_commands:
            return self.other_commands(clause)
        return "" if commands or options else None
