"""Searching, reading and solving run on another thread, so the stop key need not wait for them.

Hooks and events stay on play's own thread.
"""

from collections.abc import Callable, Sequence
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from sweepctl.config import Config
from sweepctl.desktop import Frame
from sweepctl.game.moves import Decision
from sweepctl.game.position import Position
from sweepctl.play.clock import HEED_EVERY
from sweepctl.play.seat import Seat
from sweepctl.solver import Solver
from sweepctl.vision import Grid, Reading, Recognizer, Sight
from sweepctl.vision.search import weigh_games

T = TypeVar("T")
Tell = Callable[[str], None]


def search(seat: Seat, screen: Frame, sights: Sequence[Sight]) -> list[Recognizer]:
    games = _wait_for(seat, lambda _: weigh_games(screen, sights, lambda: seat.controls.stop))
    return [game.recognizer for game in games]


class BackgroundRecognizer(Recognizer):
    def __init__(self, seat: Seat, sight: Sight, grid: Grid) -> None:
        super().__init__(sight, grid, seat.config)
        self._seat = seat

    def read(self, frame: Frame) -> Reading:
        read = partial(super().read, frame)
        return _wait_for(self._seat, lambda _: read())


class BackgroundSolver(Solver):
    def __init__(self, seat: Seat, config: Config, suggested: Sequence[str]) -> None:
        super().__init__(seat.bus.registry, config, suggested)
        self._seat = seat

    def prepare(self, notify: Tell) -> None:
        _wait_for(self._seat, super().prepare, notify, may_be_abandoned=True)

    def decide(self, position: Position, trying: Tell | None = None) -> Decision:
        decide = partial(super().decide, position)
        return _wait_for(self._seat, decide, trying, may_be_abandoned=True)


def _wait_for(
    seat: Seat,
    work: Callable[[Tell], T],
    hear: Tell | None = None,
    *,
    may_be_abandoned: bool = False,
) -> T:
    """The result of `work`. What it tells on the way is passed to `hear`, on this thread.

    A thread that is abandoned inside OpenCV aborts the process as that exits, so vision has one
    that Python waits for. Its work is brief, which a tier's need not be.
    """
    news: SimpleQueue[str | None] = SimpleQueue()
    results: list[T] = []
    failures: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work(news.put))
        except BaseException as error:
            failures.append(error)
        news.put(None)

    if may_be_abandoned:
        Thread(target=run, name="sweepctl solver", daemon=True).start()
    else:
        seat.vision_thread.submit(run)
    while True:
        try:
            told = news.get(timeout=HEED_EVERY)
        except Empty:
            continue
        finally:
            seat.clock.heed()
        if told is None:
            break
        if hear:
            hear(told)
    if failures:
        raise failures.pop()  # popped, or its traceback would keep itself, and a screen, alive
    return results[0]
