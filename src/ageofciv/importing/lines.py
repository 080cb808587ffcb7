"""Find the line of each key in a TOML text, which `tomli` does not keep."""

import re
from collections.abc import Iterable

from ageofciv.cards.faults import KeyPath
from ageofciv.importing.text_files import QUOTED

_TOKEN = re.compile(rf"{QUOTED}|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.\"'#]+", re.DOTALL)


class Lines:
    """The line numbers of the `wanted` paths in a text that is known to be valid TOML."""

    def __init__(self, text: str, wanted: Iterable[KeyPath]) -> None:
        self._wanted = {path[:depth] for path in wanted for depth in range(len(path) + 1)}
        self._lines: dict[KeyPath, int] = {}
        self._lengths: dict[KeyPath, int] = {}
        self._tokens = (each[0] for each in _TOKEN.finditer(text + "\n") if each[0][0] != "#")
        self._next, self._line = next(self._tokens), 1
        table: KeyPath = ()
        while self._skip("\n"):
            if self._next == "[":
                table = self._header()
            else:
                self._pair(table)

    def of(self, path: KeyPath) -> int | None:
        """Return the line of this key, or else of the nearest TOML table around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path)

    def _take(self) -> str:
        token, self._next = self._next, next(self._tokens, "")
        self._line += token.count("\n")
        return token

    def _skip(self, *tokens: str) -> str:
        """Pass over these tokens, and return the next."""
        while self._next in tokens:
            self._take()
        return self._next

    def _note(self, path: KeyPath) -> KeyPath:
        if path in self._wanted:
            self._lines.setdefault(path, self._line)
        return path

    def _key(self, path: KeyPath) -> KeyPath:
        while self._skip(".") not in ("=", "]"):
            if path in self._lengths:
                path += (self._lengths[path] - 1,)
            path = self._note((*path, self._take().strip("\"' ").lower()))
        return path

    def _header(self) -> KeyPath:
        self._take()
        is_array = self._next == "["
        self._skip("[")
        path = self._key(())
        self._skip("]")
        if is_array:
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path += (self._lengths[path] - 1,)
        return self._note(path)

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._take()
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        self._note(path)
        if (token := self._take()) in ("[", "{"):
            index = 0
            while self._skip(",", "\n") not in ("]", "}"):
                if token == "[":
                    self._value((*path, index))
                else:
                    self._pair(path)
                index += 1
            self._take()
        else:
            while self._next not in (",", "]", "}", "\n"):
                self._take()
