"""The Python API. Each method imports what it needs, so that light commands start quickly."""

from compdb.corpus.approving import Approving
from compdb.corpus.checking import Checking
from compdb.corpus.correcting import Correcting
from compdb.corpus.dictionary import Dictionary
from compdb.corpus.documents import Documents
from compdb.corpus.engines import Engines
from compdb.corpus.exporting import Exporting
from compdb.corpus.queries import Queries
from compdb.corpus.reviewing import Reviewing
from compdb.corpus.scores import Scores
from compdb.corpus.termbase import Termbase
from compdb.corpus.translating import Translating


class Corpus(
    Documents,
    Scores,
    Translating,
    Dictionary,
    Exporting,
    Engines,
    Checking,
    Correcting,
    Queries,
    Reviewing,
    Approving,
    Termbase,
):
    """One corpus, for one thread. It connects on first use; the first write creates it.

    `url` and `name` default to COMPDB_URL and COMPDB_CORPUS. Expected failures raise `CompdbError`.
    """
