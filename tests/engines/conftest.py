import threading

import pytest

from tests.engines.chat_stand_in import ChatStandIn
from tests.engines.deepl_stand_in import KEY, StandIn


@pytest.fixture
def deepl(monkeypatch):
    """The stand-in, which the environment names. The client tries twice, with no pause."""
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("DEEPL_SERVER_URL", server.url)
        monkeypatch.setenv("DEEPL_AUTH_KEY", KEY)
        monkeypatch.setattr("deepl.http_client.max_network_retries", 1)
        monkeypatch.setattr("deepl.http_client._BackoffTimer.BACKOFF_INITIAL", 0)
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture
def model(corpus, monkeypatch):
    """A stand-in for a language model, which the corpus knows as the engine "mt"."""
    with ChatStandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("MT_KEY", KEY)
        monkeypatch.setattr("compdb.engines.chat.RETRIES", 1)
        corpus.add_engine("mt", server.url, "tiny", "MT_KEY", parallel=1)
        yield server
        server.released.set()
        server.shutdown()
