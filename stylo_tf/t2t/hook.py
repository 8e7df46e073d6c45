"""Importing this arranges for the compatibility layer to load together with tensor2tensor.

`stylo-tf t2t-setup` has Python import it at the start of each `t2t-*` command. It must never be imported where Keras 3
runs, since the layer puts the whole process into graph mode and Keras 2.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        from stylo_tf.t2t.compatibility import enable

        super().exec_module(module)
        enable()


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "tensor2tensor" else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder())
