"""Choose between the compiled engine and the plain one."""

import importlib
import os
import warnings
from types import ModuleType
from typing import Any

from ageofciv.engine.sources import fingerprint


def find_compiled() -> ModuleType | None:
    """Return the compiled engine, or None if none was built from today's sources."""
    try:
        module = importlib.import_module("ageofciv.engine._compiled")
    except ImportError:
        return None
    if fingerprint() != module.FINGERPRINT:
        warnings.warn(
            "The compiled engine is older than its source, so the plain engine runs instead. "
            "Reinstall ageofciv to rebuild it.",
            RuntimeWarning,
            stacklevel=2,
        )
        return None
    return module


def _choose() -> ModuleType | None:
    wanted = os.environ.get("AGEOFCIV_ENGINE", "")
    if wanted not in ("", "plain", "compiled"):
        raise ImportError(f"AGEOFCIV_ENGINE is {wanted!r}; it must be 'plain' or 'compiled'")
    module = None if wanted == "plain" else find_compiled()
    if module is None and wanted == "compiled":
        raise ImportError("AGEOFCIV_ENGINE is 'compiled', but no current compiled engine is built")
    return module


compiled = _choose()


def use_compiled(names: dict[str, Any]) -> None:
    """Replace each function and class that a module has imported with its compiled twin."""
    for name, value in names.items() if compiled else ():
        if callable(value) and value is not use_compiled:
            names[name] = getattr(compiled, name)
