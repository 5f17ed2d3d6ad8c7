"""The team server's log. It names routes, people and corpora, but holds no text and no secret."""

import logging
import traceback
from typing import Any

from compdb.notices import log

server_log = logging.getLogger("compdb.server")


class _WithoutText(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """Other code's messages may quote a term or a file, so only their place is given."""
        is_own = record.name == server_log.name
        message = record.getMessage() if is_own else f"{record.module}:{record.lineno}"
        line = f"{self.formatTime(record)} {record.levelname} {message}"
        return f"{line}\n{self.formatException(record.exc_info)}" if record.exc_info else line

    def formatException(self, info: Any) -> str:
        kind, _, trace = info
        return "".join(traceback.format_tb(trace)) + kind.__name__


def log_without_users_text() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutText())
    logging.basicConfig(handlers=[handler], level=logging.ERROR, force=True)
    logging.captureWarnings(True)
    log.handlers, log.propagate = [], True
    log.setLevel(logging.ERROR)
    server_log.setLevel(logging.INFO)
