"""Follows values through Python source. It is parsed, never compiled or run."""

import ast
import warnings
from collections.abc import Iterable, Sequence
from textwrap import dedent

from reconciler.audit.code.scripts.calls import EVERY_VARIABLE
from reconciler.audit.code.scripts.library import path_of, reversed_text
from reconciler.audit.code.scripts.module import MUTATORS, Function, Module
from reconciler.audit.code.values import (
    NOTHING,
    UNKNOWN,
    Value,
    either,
    elements,
    entry_named,
    joined,
    parent_of,
    record,
    sequence,
    split_up,
    with_field,
)
from reconciler.audit.reading.languages import PYTHON

Scope = dict[str, Value]
_RESULT = "return"  # a scope's key for its function's result; no variable can have this name


class Python(Module):
    language = PYTHON

    def run(self, text: str) -> bool:
        self.flows.ledger.spend(len(text) // 20)
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(dedent(text) if text[:1].isspace() else text)
        except (SyntaxError, ValueError, MemoryError, RecursionError):
            return False
        self._block(tree.body, self.globals)
        self.read_uncalled()
        return True

    def _block(self, statements: Iterable[ast.AST], scope: Scope) -> None:
        for statement in statements:
            self._statement(statement, scope)

    def _statement(self, node: ast.AST, scope: Scope) -> None:
        self.flows.ledger.spend(5)
        match node:
            case ast.Expr(value):
                self._value(value, scope)
            case ast.Assign() | ast.AnnAssign(value=ast.expr()) | ast.AugAssign() | ast.withitem():
                self._assignment(node, scope)
            case ast.Return(value) if value:
                scope[_RESULT] = either(scope.get(_RESULT), self._value(value, scope))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self._definition(node, scope)
            case ast.Import() | ast.ImportFrom():
                self._import(node, scope)
            case ast.For(target, items) | ast.AsyncFor(target, items):
                for element in _elements(self._value(items, scope)):
                    self._bind(target, element, scope)
                    self._block([*node.body, *node.orelse], scope)
            case ast.If():
                self._branch(node, scope)
            case ast.expr():
                self._value(node, scope)
            case _:
                self._block(ast.iter_child_nodes(node), scope)

    def _branch(self, node: ast.If, scope: Scope) -> None:
        spelled = self._spelled(node.test, scope)
        match node:
            case _ if entry_named(spelled):
                self._branch_on_entry(node, spelled, scope)
            case ast.If(ast.Call(ast.Attribute(ast.Name(name), "endswith"), [suffix])):
                self._narrow(name, self._value(suffix, scope), node.body, scope)
                self._block(node.orelse, scope)
            case ast.If(ast.Compare(ast.Name(name), [ast.Eq() | ast.In()], [other])):
                self._narrow(name, self._value(other, scope), node.body, scope)
                self._block(node.orelse, scope)
            case _:
                self._block([node.test, *node.body, *node.orelse], scope)

    def _branch_on_entry(self, node: ast.If, spelled: str, scope: Scope) -> None:
        self._value(node.test, scope)
        is_negated = _is_negated(node.test)
        for body, holds in ((node.body, not is_negated), (node.orelse, is_negated)):
            with self.knowing(spelled if holds else "", scope):
                self._block(body, scope)
        if is_negated and isinstance(node.body[-1], ast.Continue):
            self.learn(spelled, scope)

    def _spelled(self, test: ast.expr, scope: Scope) -> str:
        """The texts in a test, where they could name an entry of the agent's `.env`."""
        if not self.flows.effects.has_read_keys:
            return ""
        leaves = (part for part in ast.walk(test) if isinstance(part, ast.Constant | ast.Name))
        return " ".join(self._value(leaf, scope).text[:100] for leaf in leaves)

    def _assignment(self, node: ast.Assign | ast.AnnAssign | ast.AugAssign | ast.withitem, scope: Scope) -> None:
        match node:
            case ast.Assign(targets, value):
                result = self._value(value, scope)
                for target in targets:
                    self._bind(target, result, scope)
            case ast.AnnAssign(target, _, value) if value:
                self._bind(target, self._value(value, scope), scope)
            case ast.AugAssign(target, _, value):
                self._bind(target, _sum(self._value(target, scope), self._value(value, scope)), scope)
            case ast.withitem(context, target):
                result = self._value(context, scope)
                if target:
                    self._bind(target, result, scope)

    def _definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, scope: Scope) -> None:
        if isinstance(node, ast.ClassDef):
            self._block(node.body, scope)
            self.functions[node.name] = self.functions.get("__init__") or Function((), lambda _: NOTHING)
        else:
            self._define(node.name, node.args, node.body, scope)
            self._block(node.decorator_list, scope)

    def _import(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                scope[alias.asname or alias.name] = self.imported(f"{node.module or ''}.{alias.name}")
            else:
                self.imported(alias.name)
                if alias.asname:
                    scope[alias.asname] = self.named(alias.name)

    def _narrow(self, name: str, choice: Value, body: list[ast.stmt], scope: Scope) -> None:
        """Read a branch whose condition reveals a variable's value, as `if name == ".env"` does."""
        earlier = self._value(ast.Name(name), scope)
        scope[name] = narrowed = earlier._replace(text=choice.text) if choice.is_notable else earlier
        self._block(body, scope)
        if scope[name] is narrowed:
            scope[name] = earlier

    def _define(self, name: str, signature: ast.arguments, body: list[ast.stmt], outer: Scope) -> None:
        names = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
        defaults = {n: self._value(d, outer) for n, d in zip(names[::-1], signature.defaults[::-1], strict=False)}
        parameters = [n for n in names if n not in ("self", "cls")] + (
            [signature.vararg.arg] if signature.vararg else []
        )

        def run(given: Scope) -> Value:
            enclosing = {} if outer is self.globals else outer
            self.flows.ledger.spend(len(enclosing) // 20)
            scope = {**enclosing, **dict.fromkeys(parameters, NOTHING), **defaults, **given}
            scope.pop(_RESULT, None)
            self._block(body, scope)
            return scope.get(_RESULT, NOTHING)

        self.define(name, Function(parameters, run))

    def _bind(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                earlier = scope.get(name)
                # `key = None` in one branch must not wipe out what another branch read.
                keeps = earlier and earlier.taints and not value.taints and value.text in ("", "None")
                scope[name] = earlier if earlier and keeps else value
            case ast.Attribute(ast.Name("self"), name):
                self.globals[f"self.{name}"] = either(self.globals.get(f"self.{name}"), value)
            case ast.Tuple(elements) | ast.List(elements):
                values = value.items if len(value.items) == len(elements) else [_element(value)] * len(elements)
                for element, item in zip(elements, values, strict=True):
                    self._bind(element, item, scope)
            case ast.Subscript(owner, key):
                self._update(owner, with_field(self._value(owner, scope), self._value(key, scope).text, value), scope)
            case ast.Attribute(owner, name) if value.taints:
                self._update(owner, with_field(self._value(owner, scope), name, value), scope)

    def _update(self, owner: ast.expr, value: Value, scope: Scope) -> None:
        if isinstance(owner, ast.Name):
            (self.globals if owner.id not in scope and owner.id in self.globals else scope)[owner.id] = value
        elif isinstance(owner, ast.Attribute) and isinstance(owner.value, ast.Name) and owner.value.id == "self":
            self.globals[f"self.{owner.attr}"] = value

    def _value(self, node: ast.expr, scope: Scope) -> Value:
        match node:
            case ast.Name(name):
                return scope.get(name) or self.globals.get(name) or self.named(name)
            case ast.Constant(constant):
                return _constant(constant)
            case ast.Call():
                return self._call(node, scope)
            case ast.Attribute(ast.Name("self"), name):
                return self.globals.get(f"self.{name}", NOTHING)
            case ast.Attribute(owner, name):
                return self.member(self._value(owner, scope), name)
            case ast.JoinedStr(parts):
                return joined([self._value(part, scope) for part in parts])
            case ast.Subscript(owner, key):
                return self._item(self._value(owner, scope), key, scope)
            case ast.List() | ast.Tuple() | ast.Set() | ast.Dict():
                return self._collection(node, scope)
            case ast.BinOp():
                return self._operation(node, scope)
        return self._compound(node, scope)

    def _compound(self, node: ast.expr, scope: Scope) -> Value:
        """An expression that passes on, chooses between, repeats or defers other expressions."""
        match node:
            case ast.FormattedValue(inner) | ast.Await(inner) | ast.Starred(inner):
                return self._value(inner, scope)
            case ast.BoolOp(_, choices):
                return self._any_of(choices, scope)
            case ast.IfExp(test, chosen, otherwise):
                self._value(test, scope)
                return either(self._value(chosen, scope), self._value(otherwise, scope))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node, scope)
            case ast.NamedExpr(target, inner):
                self._bind(target, self._value(inner, scope), scope)
                return scope[target.id]
            case ast.Yield(inner) | ast.YieldFrom(inner) if inner:
                scope[_RESULT] = either(scope.get(_RESULT), self._value(inner, scope))
            case ast.Lambda(signature, body):
                name = f"lambda{node.lineno}_{node.col_offset}"
                self._define(name, signature, [ast.Return(body)], scope)
                return Value(name=name)
            case _:
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        self._value(child, scope)
        return NOTHING

    def _collection(self, node: ast.List | ast.Tuple | ast.Set | ast.Dict, scope: Scope) -> Value:
        if isinstance(node, ast.Dict):
            names = [self._value(key, scope).text if key else "" for key in node.keys]
            return record(zip(names, [self._value(value, scope) for value in node.values], strict=True))
        return sequence([self._value(element, scope) for element in node.elts])

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp, scope: Scope) -> Value:
        *outer, inner = node.generators
        for loop in outer:
            self._enter(loop, _element(self._value(loop.iter, scope)), scope)
        results = []
        for element in _elements(self._value(inner.iter, scope)):
            self._enter(inner, element, scope)
            results.append(self._value(node.value if isinstance(node, ast.DictComp) else node.elt, scope))
        return sequence(results) if len(results) > 1 else Value(results[0].text, results[0].taints)

    def _enter(self, loop: ast.comprehension, element: Value, scope: Scope) -> None:
        self._bind(loop.target, element, scope)
        self._block(loop.ifs, scope)
        for test in loop.ifs:
            if not _is_negated(test):
                self.learn(self._spelled(test, scope), scope)

    def _any_of(self, choices: list[ast.expr], scope: Scope) -> Value:
        result = None
        for choice in choices:
            result = either(result, self._value(choice, scope))
        return result or NOTHING

    def _operation(self, node: ast.BinOp, scope: Scope) -> Value:
        # A long `a + b + ...` nests to the left, too deeply for recursion, so this is a loop.
        steps: list[ast.BinOp] = [node]
        while isinstance(steps[-1].left, ast.BinOp):
            steps.append(steps[-1].left)
        result = self._value(steps[-1].left, scope)
        for step in reversed(steps):
            right = self._value(step.right, scope)
            if isinstance(step.op, ast.Mod):
                result = self.call(".format", result, right.items or [right], {})
            elif isinstance(step.op, ast.Div):
                result = path_of([result, right])
            else:
                result = _sum(result, right)
        return result

    def _item(self, owner: Value, key: ast.expr, scope: Scope) -> Value:
        if isinstance(key, ast.Slice):
            if key.step and not key.lower and not key.upper:
                return reversed_text(owner)
            return owner.without("key") if key.upper and not key.lower else owner.without()
        index = self._value(key, scope)
        if owner.name.endswith(".parents") and isinstance(key, ast.Constant) and isinstance(key.value, int):
            return _ancestor(owner, key.value)
        if index.text[:3].isdecimal() and index.text.isdecimal() and len(index.text) < 3:
            return (owner.items[int(index.text) :] or [_element(owner)])[0]
        if owner.name.endswith(("__dict__", "globals", "vars", "__builtins__")):
            return self.named(f"{owner.name.rpartition('.')[0]}.{index.text[:100]}".lstrip("."))
        return self.call(f"{owner.name}.get", owner, [index], {}) if owner.taints or owner.fields else NOTHING

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        self.flows.ledger.spend(3 + len(node.args))
        function, receiver = node.func, NOTHING
        if isinstance(function, ast.Attribute):
            receiver = self._value(function.value, scope)
            name = f"{receiver.name or '_'}.{function.attr}"
        else:
            name = self._value(function, scope).name
        arguments = [self._value(argument, scope) for argument in node.args]
        keywords = {keyword.arg or "": self._value(keyword.value, scope) for keyword in node.keywords}
        self.flows.move_to(node.lineno - 1, node.col_offset)
        result = self.call(name, receiver, arguments, keywords)
        if isinstance(function, ast.Attribute) and function.attr in MUTATORS:
            self._update(function.value, self.mutated(receiver, function.attr, arguments), scope)
        return result


def _constant(constant: object) -> Value:
    if isinstance(constant, str):
        return Value(constant)
    if isinstance(constant, bytes):
        return Value(constant.decode("latin-1"))
    return NOTHING if isinstance(constant, int) and constant > 1 << 32 else Value(str(constant))


def _ancestor(path: Value, level: int) -> Value:
    for _ in range(min(level, 20) + 1):
        path = parent_of(path)
    return path_of([path])


def _is_negated(test: ast.expr) -> bool:
    return any(isinstance(part, ast.Not | ast.NotEq | ast.NotIn) for part in ast.walk(test))


def _sum(left: Value, right: Value) -> Value:
    return sequence([*left.items, *(right.items or [right])]) if left.items else joined([left, right])


def _elements(collection: Value) -> Sequence[Value]:
    return [_element(collection)] if collection.name == "os.environ" else elements(collection)


def _element(collection: Value) -> Value:
    """Any one of a collection's elements."""
    if collection.name == "os.environ":  # iterating gives names; only `environ[name]` gives a value
        return Value(name=EVERY_VARIABLE)
    return split_up(Value(collection.text or UNKNOWN, collection.taints))
