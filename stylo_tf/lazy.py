"""Public names that are imported when first used, so that importing a package stays light."""

import importlib
import sys
from collections.abc import Callable, Mapping
from typing import Any


def lazy_exports(package: str, homes: Mapping[str, str]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A `__getattr__` and a `__dir__` for `package`. `homes` gives each name's module, relative to it.

    The package also imports these names under `TYPE_CHECKING`, so that editors and type checkers see their signatures.
    """

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(homes[name], package), name)

    return find, lambda: sorted({*vars(sys.modules[package]), *homes})
