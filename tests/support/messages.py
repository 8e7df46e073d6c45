"""Finds in the source what errors and notices can say, with `{}` for each value."""

import ast
import re
from collections import defaultdict
from itertools import product

_ERRORS = ("InputError", "ServerError")
_NOTICES = {"notices.info": 0, "notices.warning": 0, "notices.log": 1}
_UNKNOWN = "{}"


def _name(node):
    return f"{_name(node.value)}.{node.attr}" if isinstance(node, ast.Attribute) else getattr(node, "id", "")


class Messages:
    """Follows a name to its assignments, and a parameter to the calls of its function."""

    def __init__(self, files):
        self.found = {}
        self._trees = {file: ast.parse(file.read_text(encoding="utf-8")) for file in files}
        self._parents = {
            child: node
            for tree in self._trees.values()
            for node in ast.walk(tree)
            for child in ast.iter_child_nodes(node)
        }
        self._calls = defaultdict(list)
        for call in (node for node in self._parents if isinstance(node, ast.Call)):
            self._calls[_name(call.func).rpartition(".")[2]].append(call)
        for file, tree in self._trees.items():
            self._file = file
            for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
                name = _name(call.func)
                for argument in call.args[1:3] if name in _ERRORS else []:
                    self._note(self._forms(argument))
                if name in _NOTICES:
                    self._note(re.sub(r"%[.\d]*[sdfgr]", "{}", form) for form in self._forms(call.args[_NOTICES[name]]))

    def _note(self, forms):
        self.found |= {form: self._file.name for form in forms if re.search("[a-z]{2}", form)}

    def _scopes(self, node):
        while node := self._parents.get(node):
            if isinstance(node, ast.FunctionDef | ast.Module):
                yield node

    def _values(self, name):
        for scope in self._scopes(name):
            statements = scope.body if isinstance(scope, ast.Module) else ast.walk(scope)
            assigned = [node for node in statements if isinstance(node, ast.Assign)]
            if values := [node.value for node in assigned if _name(node.targets[0]) == name.id]:
                return values
            parameters = [] if isinstance(scope, ast.Module) else [a.arg for a in scope.args.args if a.arg != "self"]
            if name.id in parameters:
                calls = self._calls[scope.name]
                place = parameters.index(name.id)
                named = [word.value for call in calls for word in call.keywords if word.arg == name.id]
                return [*named, *(argument for call in calls for argument in call.args[place : place + 1])]
        return []

    def _forms(self, node, depth=0):
        match node:
            case ast.Constant(value=str(text)):
                return {text}
            case ast.IfExp():
                return self._forms(node.body, depth) | self._forms(node.orelse, depth)
            case ast.BoolOp():
                return set().union(*(self._forms(value, depth) for value in node.values))
            case ast.BinOp(op=ast.Add()):
                return set(map("".join, product(self._forms(node.left, depth), self._forms(node.right, depth))))
            case ast.JoinedStr():
                return set(map("".join, product(*(self._forms(part, depth) for part in node.values))))
            case ast.FormattedValue():
                # A value that is itself a phrase needs its own translation.
                self._note(form for form in self._forms(node.value, depth) if " " in form)
            case ast.Name() if depth < 4 and (values := self._values(node)):
                return set().union(*(self._forms(value, depth + 1) for value in values))
        return {_UNKNOWN}
