"""Runs the tiers on a thread of their own, so that the stop key need not wait for them."""

from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue
from threading import Thread

from sweepctl.config import Config
from sweepctl.game.moves import Decision
from sweepctl.game.position import Position
from sweepctl.registry import Registry
from sweepctl.solver import Solver

_HEED_EVERY = 0.02


class Thinker(Solver):
    """`heed` is called often, and gives the thought up by raising. Hooks stay on this thread."""

    def __init__(
        self, registry: Registry, config: Config, suggested: Sequence[str], heed: Callable[[], None]
    ) -> None:
        super().__init__(registry, config, suggested)
        self._heed = heed

    def decide(self, position: Position, trying: Callable[[str], None] | None = None) -> Decision:
        news: SimpleQueue[str | Decision | BaseException] = SimpleQueue()
        decide = super().decide

        def think() -> None:
            try:
                news.put(decide(position, news.put))
            except BaseException as error:
                news.put(error)

        Thread(target=think, name="sweepctl solver", daemon=True).start()
        while True:
            self._heed()
            try:
                item = news.get(timeout=_HEED_EVERY)
            except Empty:
                continue
            if isinstance(item, Decision):
                return item
            if isinstance(item, BaseException):
                raise item
            if trying:
                trying(item)
