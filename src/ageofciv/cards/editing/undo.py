"""Undo and redo the edits to a pack. Each step keeps only the cards that it changed."""

import json
from dataclasses import dataclass, field
from typing import Any

from ageofciv.cards.pack import Pack, restore_pack
from ageofciv.cards.schema import CARD_TYPES

Data = dict[str, Any]
MAX_STEPS, MAX_CHARACTERS = 100, 1_500_000  # Every edit reads and writes the whole history.
_TYPED = {"id", "name", "note", "text"}


def _step_back(old: Pack, new: Pack) -> Data:
    """Return the step that turns `new` back into `old`."""
    before, after = json.loads(old.json), json.loads(new.json)
    step: Data = {"head": {k: v for k, v in before.items() if k not in CARD_TYPES}, "sections": {}}
    step["changed"] = [
        key for key in before | after if key not in CARD_TYPES and before.get(key) != after.get(key)
    ]
    for section in CARD_TYPES:
        was, now = before.get(section, []), after.get(section, [])
        if was != now:
            kept = {card["id"]: card for card in now}
            step["sections"][section] = [c["id"] if kept.get(c["id"]) == c else c for c in was]
            step["changed"] += [section] * (len(was) != len(now)) or [
                f"{section} {nth} {key}"
                for nth, (a, b) in enumerate(zip(was, now, strict=True))
                for key in a | b
                if a.get(key) != b.get(key)
            ]
    return step


def _applied(step: Data, pack: Pack) -> Pack:
    data = {key: cards for key, cards in json.loads(pack.json).items() if key in CARD_TYPES}
    for section, entries in step["sections"].items():
        kept = {card["id"]: card for card in data.get(section, ())}
        data[section] = [kept[each] if isinstance(each, str) else each for each in entries]
    return restore_pack(json.dumps(data | step["head"]))


@dataclass
class History:
    undo: list[Data] = field(default_factory=list)  # The latest step comes last.
    redo: list[Data] = field(default_factory=list)

    @classmethod
    def from_json(cls, text: str) -> "History":
        return cls(**json.loads(text or "{}"))

    def to_json(self) -> str:
        """Serialise the history, dropping the oldest steps to fit but never the latest."""
        while len(text := json.dumps(vars(self), ensure_ascii=False)) > MAX_CHARACTERS:
            if len(self.undo) + len(self.redo) == 1:
                break
            del max(self.undo, self.redo, key=len)[0]
        return text

    def add(self, old: Pack, new: Pack, *, is_typed: bool = True) -> None:
        """Add an edit to the history. Typing in one text is one step, however often it is saved."""
        if old == new:
            return
        step = _step_back(old, new)
        changed = step["changed"]
        is_text = is_typed and len(changed) == 1 and changed[0].split()[-1] in _TYPED
        if is_text and not self.redo and self.undo and self.undo[-1]["changed"] == changed:
            if (first := _applied(self.undo.pop(), old)) == new:
                return
            step = _step_back(first, new)
        self.undo, self.redo = [*self.undo, step][-MAX_STEPS:], []

    def offer(self, old: Pack, new: Pack) -> None:
        """Hold an edit that has not been made, so that a redo makes it."""
        if old != new:
            self.redo = [_step_back(new, old)]

    def step(self, pack: Pack, *, is_back: bool) -> Pack:
        """Undo or redo one edit. If there is none, return the pack unchanged."""
        steps, others = (self.undo, self.redo) if is_back else (self.redo, self.undo)
        if not steps:
            return pack
        other = _applied(steps.pop(), pack)
        others.append(_step_back(pack, other))
        return other
