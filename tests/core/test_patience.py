import logging
import threading

from tilesleuth.core.patience import say_if_slow


def test_only_a_long_wait_is_announced(caplog, monkeypatch):
    said = threading.Event()
    monkeypatch.setattr(caplog.handler, "filters", [lambda record: said.set() or record.msg == "slow"])
    with caplog.at_level(logging.WARNING, "tilesleuth.patience"):
        with say_if_slow("quick", seconds=600):
            pass
        assert not said.is_set()
        with say_if_slow("slow", seconds=0):
            assert said.wait(60)
