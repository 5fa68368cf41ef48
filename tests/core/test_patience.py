import logging
import threading

from tilesleuth.core.patience import say_if_slow


def test_only_a_long_wait_is_announced(caplog, monkeypatch):
    said = threading.Event()
    monkeypatch.setattr(caplog.handler, "filters", [lambda record: said.set() or record.msg == "slow"])
    with caplog.at_level(logging.WARNING, "tilesleuth.patience"):
        before = set(threading.enumerate())
        with say_if_slow("quick", seconds=600):
            (timer,) = (
                new for new in set(threading.enumerate()) - before if isinstance(new, threading.Timer)
            )
        timer.join(60)
        assert not timer.is_alive() and not said.is_set()
        with say_if_slow("slow", seconds=0):
            assert said.wait(60)
