"""The failures that compdb expects. Each message names the cause and the cure."""


class CompdbError(Exception):
    """Base of every expected failure; the command line prints it without a traceback."""


class UsageError(CompdbError):
    """An argument or option is wrong."""


class ReadError(CompdbError):
    """A document or dictionary file cannot be read."""


class ServerError(CompdbError):
    """PostgreSQL cannot be started, reached or used."""


class EngineError(CompdbError):
    """An outside service cannot be reached, refuses, or gives no usable answer."""


class NotFoundError(CompdbError):
    """Something that was named does not exist, such as a document or a term."""


class NoCorpusError(NotFoundError):
    """The corpus itself does not exist."""


class SignInError(CompdbError):
    """The server does not know who is asking."""


class ForbiddenError(CompdbError):
    """The actor's role does not allow it."""


class TooOftenError(CompdbError):
    """A client must wait before it asks again."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class ConflictError(CompdbError):
    """Someone else changed the same thing first."""
