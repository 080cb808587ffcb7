"""Find the line of each key in a TOML text. `tomllib` keeps no positions."""

import re
from collections import deque

from ageofciv.cards.faults import KeyPath
from ageofciv.cards.reading import QUOTED

_TOKEN = re.compile(rf"{QUOTED}|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.\"'#]+", re.DOTALL)


class Lines:
    """Built from a text that is known to be valid TOML."""

    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {}
        self._lengths: dict[KeyPath, int] = {}
        self._tokens: deque[tuple[str, int]] = deque()
        line = 1
        for token in _TOKEN.findall(text + "\n"):
            if not token.startswith("#"):
                self._tokens.append((token, line))
            line += token.count("\n")
        table: KeyPath = ()
        while self._skip("\n"):
            if self._tokens[0][0] == "[":
                table = self._header()
            else:
                self._pair(table)

    def of(self, path: KeyPath) -> int | None:
        """The line of the key, or of the nearest table around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path)

    def _skip(self, *tokens: str) -> str:
        """Pass over these tokens, and return the next."""
        while self._tokens and self._tokens[0][0] in tokens:
            self._tokens.popleft()
        return self._tokens[0][0] if self._tokens else ""

    def _key(self, path: KeyPath) -> KeyPath:
        while self._skip(".") not in ("=", "]"):
            if path in self._lengths:
                path += (self._lengths[path] - 1,)
            word, line = self._tokens.popleft()
            path += (word.strip("\"' ").lower(),)
            self._lines.setdefault(path, line)
        return path

    def _header(self) -> KeyPath:
        _, line = self._tokens.popleft()
        is_array = self._tokens[0][0] == "["
        self._skip("[")
        path = self._key(())
        self._skip("]")
        if is_array:
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path += (self._lengths[path] - 1,)
        self._lines[path] = line
        return path

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._tokens.popleft()
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        token, line = self._tokens.popleft()
        self._lines.setdefault(path, line)
        if token in ("[", "{"):
            index = 0
            while self._skip(",", "\n") not in ("]", "}"):
                if token == "[":
                    self._value((*path, index))
                else:
                    self._pair(path)
                index += 1
            self._tokens.popleft()
        else:
            while self._tokens[0][0] not in (",", "]", "}", "\n"):
                self._tokens.popleft()
