"""Editors and type checkers see every name that a package imports late."""

import ast
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAZY = [path for path in sorted(ROOT.glob("stylo_tf/**/__init__.py")) if b"lazy_exports" in path.read_bytes()]


@pytest.mark.parametrize("path", LAZY, ids=lambda path: path.parent.name)
def test_public_names_are_listed_and_typed(path):
    package = importlib.import_module(".".join(path.relative_to(ROOT).parent.parts))
    imports = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom)]
    typed = {alias.name for node in imports for alias in node.names}
    assert set(package.__all__) <= typed & set(dir(package))
