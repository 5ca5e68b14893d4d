"""Work that would never end is stopped, and other threads run meanwhile.

No test here measures a time: one that fails does not end, and is then killed.
"""

import faulthandler
import math
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from types import FrameType, SimpleNamespace
from typing import Any

import puz
import pytest

ENDLESS = puz.Rules.from_text("find bits[80]: bool\nrule { count(bits) == 40 }").puzzle()
SUDOKU = puz.Rules.genre("sudoku")
# Its rule takes for ever to apply.
LOOPING = puz.Rules.from_text(
    "def f(n) = if n == 0 then 1 else f(n - 1) * f(n - 1)\nfind x: 0..1\nrule { x == f(60) }"
).puzzle()


@pytest.fixture(autouse=True)
def watchdog() -> Iterator[None]:
    # It needs no GIL.
    faulthandler.dump_traceback_later(60, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()


@contextmanager
def ctrl_c_soon(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    before = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "work",
    [
        ENDLESS.count,
        lambda: ENDLESS.count(threads=2),
        lambda: list(ENDLESS.solutions()),
        LOOPING.solve,
        LOOPING.picture,
        lambda: SUDOKU.generate(size=36),
        lambda: list(SUDOKU.generate_many(4, size=36, threads=2)),
    ],
)
def test_ctrl_c_stops_any_work(work: Callable[[], object]) -> None:
    with pytest.raises(KeyboardInterrupt), ctrl_c_soon(signal.default_int_handler):
        work()
    assert ENDLESS.solve()


def test_a_signal_handler_may_ask_a_question_and_carry_on() -> None:
    cancel, counts = threading.Event(), []

    def handle(*_: object) -> None:
        counts.append(SUDOKU.puzzle("." * 16).count())
        cancel.set()

    with pytest.raises(puz.Stopped), ctrl_c_soon(handle):
        ENDLESS.count(cancel=cancel)
    assert counts == [288]


def test_the_gil_is_released() -> None:
    # The timer's thread needs the GIL. An `is_set` in Python would hand that over.
    flags: list[bool] = []
    cancel: Any = SimpleNamespace(is_set=flags.__len__)
    threading.Timer(0.2, flags.append, (True,)).start()
    with pytest.raises(puz.Stopped):
        ENDLESS.count(cancel=cancel)


def test_threads_share_a_puzzle() -> None:
    cancel = threading.Event()
    with ThreadPoolExecutor(2) as pool:
        counting = pool.submit(ENDLESS.count, cancel=cancel)
        assert pool.submit(ENDLESS.solve).result() and not counting.done()
        cancel.set()
        assert isinstance(counting.exception(), puz.Stopped)


def test_a_time_limit_keeps_what_was_found() -> None:
    seen = 0
    with pytest.raises(TimeoutError) as caught:
        for _ in ENDLESS.solutions(time_limit=timedelta(seconds=0.3)):
            seen += 1
    stop = caught.value
    assert isinstance(stop, puz.Stopped) and stop.partial is not None
    assert stop.partial.status == "stopped" and stop.partial.data.get("count", 0) == seen
    assert str(pickle.loads(pickle.dumps(stop))) == str(stop)
    assert ENDLESS.solve(time_limit=math.inf)


def test_a_new_puzzle_has_none_of_the_limits_that_it_was_made_under() -> None:
    cancel = threading.Event()
    made = SUDOKU.generate_many(10**6, size=4, cancel=cancel)
    first = next(made)
    cancel.set()
    with pytest.raises(puz.Stopped):
        list(made)
    assert first.unique() and first.picture().to_svg()
