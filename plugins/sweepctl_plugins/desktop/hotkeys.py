"""Hears the person's keys anywhere on the desktop, and not the bot's own."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

_MODIFIERS = ("ctrl", "alt", "shift", "cmd")
_ECHO_SECONDS = 3.0


def _quietly(work: Callable[[], None]) -> Callable[[], None]:
    """When the display dies, play says so once. The listener need not add a traceback."""

    def run() -> None:
        with suppress(Exception):
            work()

    return run


class Hotkeys:
    """Calls a function when the person types its key.

    `keyboard` is pynput's module, which cannot be imported until there is a display.
    """

    def __init__(self, keyboard: Any) -> None:
        self._keyboard = keyboard
        self._listener: Any = None
        self._actions: dict[tuple[frozenset[str], str], list[Callable[[], None]]] = {}
        self._held: set[str] = set()
        self._ours: dict[str, float] = {}  # when we last pressed each key
        self._echoes: list[str] = []

    def add(self, hotkeys: Mapping[str, Callable[[], None]]) -> None:
        for combination, action in hotkeys.items():
            *modifiers, key = combination.split("+")
            self._actions.setdefault((frozenset(modifiers), key), []).append(action)
        if self._listener is None:
            self._listener = self._keyboard.Listener(self._on_press, self._on_release)
            self._listener.run = _quietly(self._listener.run)
            self._listener.start()
            self._listener.wait()

    def expect(self, combination: str, *, echoed: bool) -> None:
        """We are about to press this. If `echoed`, it comes back once as if a person had."""
        key = combination.rpartition("+")[2]
        self._ours[key] = time.monotonic()
        if echoed:
            self._echoes.append(key)

    def close(self) -> None:
        if self._listener is not None:
            _quietly(self._listener.stop)()

    def _on_press(self, key: Any, injected: bool) -> None:
        name = self._name(key)
        if name in _MODIFIERS:
            self._held.add(name)
            return
        if time.monotonic() - self._ours.get(name, -_ECHO_SECONDS) < _ECHO_SECONDS:
            if injected:
                return
            if name in self._echoes:
                self._echoes.remove(name)
                return
        # Extra modifiers do not spoil a hotkey: the stop key must work in a panic.
        matches = [(m, k) for m, k in self._actions if k == name and m <= self._held]
        if matches:
            for action in self._actions[max(matches, key=lambda match: len(match[0]))]:
                action()

    def _on_release(self, key: Any, _injected: bool) -> None:
        self._held.discard(self._name(key))

    def _name(self, key: Any) -> str:
        if isinstance(key, self._keyboard.Key):
            return str(key.name).removesuffix("_l").removesuffix("_r")
        return str(getattr(self._listener.canonical(key), "char", None) or "")
