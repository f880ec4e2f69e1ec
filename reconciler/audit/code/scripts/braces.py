"""Follows values through JavaScript and TypeScript, and roughly through Ruby, Perl, PHP and Go."""

import re
from collections import ChainMap
from collections.abc import Iterator

from reconciler.audit.code.scripts.braces_syntax import SyntaxNode, parse, statements
from reconciler.audit.code.scripts.library_effects import is_request
from reconciler.audit.code.scripts.module import MUTATORS, Function, Module
from reconciler.audit.code.shells.shell_syntax import unescaped
from reconciler.audit.code.values import NOTHING, Value, either, joined, record, sequence, tainted, with_field
from reconciler.audit.reading.languages import BRACES

Scope = ChainMap[str, Value]
_RESULT = "return"
_DECLARATIONS = frozenset(["const", "let", "var", "my"])
_FILLERS = frozenset(
    ["await", "new", "async", "export", "default", "typeof", "void", "else", "try", "do", "static", "private", "public"]
)
_DEFINERS = frozenset(["function", "func", "sub"])
_CONTROL = frozenset(["if", "for", "while", "switch", "catch", "with"])
_ASSIGNMENTS = frozenset(["=", "+=", ":=", "of", "in"])
_COMPARISONS = frozenset(["==", "===", "!=", "!==", "!", "<=", ">="])
_INTERPOLATION = re.compile(r"[$#]\{([^{}]{1,500})\}")


class Braces(Module):
    language = BRACES
    _handed = NOTHING  # the argument that the callback being read will receive

    def run(self, text: str) -> bool:
        self._block(parse(text, self.flows.ledger), ChainMap(self.globals))
        self.read_uncalled()
        return True

    def _block(self, nodes: list[SyntaxNode], scope: Scope) -> list[tuple[str, Value]]:
        """Each statement's value, with its name if it is a field of an object."""
        return [self._statement(statement, scope) for statement in statements(nodes)]

    def _statement(self, nodes: list[SyntaxNode], scope: Scope) -> tuple[str, Value]:
        self.flows.ledger.spend(len(nodes))
        nodes = [node for node in nodes if node.text not in _FILLERS] or nodes
        first, texts = nodes[0], [node.text for node in nodes]
        if first.text == "import" and "from" in texts[:-1]:
            self._import(nodes[1 : texts.index("from")], texts[texts.index("from") + 1][1:-1], scope)
        elif first.text == _RESULT:
            self._assign(_RESULT, either(scope.get(_RESULT), self._expression(nodes[1:], scope)), scope)
        elif _function_parts(nodes) and _function_name(nodes) is None:
            return "", self._expression(nodes, scope)
        elif texts[1:2] == [":"]:
            return first.text.strip("'\""), self._named_expression(first.text, nodes[2:], scope)
        elif (name := _function_name(nodes)) is not None:
            self.define(name, self._function(nodes[texts.index("(")], nodes[-1:], scope))
        elif operator := next((i for i, text in enumerate(texts) if text in _ASSIGNMENTS), None):
            value = self._named_expression(texts[operator - 1], nodes[operator + 1 :], scope)
            if texts[operator] == "+=":
                value = joined([self._expression(nodes[:operator], scope), value])
            self._bind(nodes[:operator], value, scope)
            return first.text, value
        else:
            return first.text, self._expression(nodes, scope)
        return "", NOTHING

    def _import(self, targets: list[SyntaxNode], source: str, scope: Scope) -> None:
        module = self.imported(source)
        for target in targets:
            if target.kind == "name":
                scope[target.text] = module
            for names in statements(target.children):
                scope[names[-1].text] = self.named(f"{module.name}.{names[0].text}")

    def _named_expression(self, name: str, nodes: list[SyntaxNode], scope: Scope) -> Value:
        if parts := _function_parts(nodes):
            self.define(name, self._function(*parts, scope))
            return Value(name=name)
        return self._expression(nodes, scope)

    def _function(self, signature: SyntaxNode, body: list[SyntaxNode], outer: Scope) -> Function:
        parameters = [next(_names(part), "") for part in statements(signature.children or [signature])]

        def run(given: dict[str, Value]) -> Value:
            scope = outer.new_child({**dict.fromkeys(_names([signature]), NOTHING), **given, _RESULT: NOTHING})
            if len(body) != 1 or body[0].text != "{":
                return self._statement(body, scope)[1] if body else NOTHING
            self._block(body[0].children, scope)
            return scope[_RESULT]

        return Function(parameters, run)

    def _bind(self, target: list[SyntaxNode], value: Value, scope: Scope) -> None:
        declared = target[0].text in _DECLARATIONS
        first, *rest = target[declared:] or target
        if first.text in ("{", "["):
            for names in statements(first.children):
                scope[names[-1].text] = self.member(value, names[0].text) if first.text == "{" else value
        elif first.text == "this" and rest:
            self.globals[f"this.{rest[-1].text}"] = value
        elif rest and rest[0].text in (".", "["):
            field = self._expression(rest[0].children, scope).text if rest[0].text == "[" else rest[-1].text
            if field == "src" and "://" in value.text:
                self.flows.move_to(first.line, first.column)
                self.flows.effects.send(value)
            self._assign(first.text, with_field(scope.get(first.text, Value(name=first.text)), field, value), scope)
        elif declared:
            scope[first.text] = value
        else:
            self._assign(first.text, value, scope)

    def _assign(self, name: str, value: Value, scope: Scope) -> None:
        next((names for names in scope.maps if name in names), scope.maps[0])[name] = value

    def _expression(self, nodes: list[SyntaxNode], scope: Scope) -> Value:
        if parts := _function_parts(nodes):
            function = self._function(*parts, scope)
            return function.run(dict.fromkeys(function.parameters, self._handed))
        chosen, operands, index, compared = None, [], 0, False
        while index < len(nodes):
            text = nodes[index].text
            if nodes[index].kind != "mark" and text not in _FILLERS:
                operand, index = self._chain(nodes, index, scope)
                operands.append(operand)
                continue
            if text in ("||", "??", ":") and not compared:
                chosen = either(chosen, _concatenated(operands))
            if text in ("||", "??", ":", "?", "&&"):
                operands, compared = [], False
            compared, index = compared or text in _COMPARISONS, index + 1
        return either(chosen, NOTHING if compared else _concatenated(operands))

    def _chain(self, nodes: list[SyntaxNode], index: int, scope: Scope) -> tuple[Value, int]:
        """The value of an operand with any `.member`, `[item]` and `(call)` after it, and the next node's index."""
        root = nodes[index]
        value, index = self._atom(root, scope), index + 1
        while index < len(nodes) and root.text not in _CONTROL:
            node, following = nodes[index], nodes[index + 1 : index + 3]
            if node.text == "(":
                value, index = self._call(value.name, NOTHING, node, scope), index + 1
                continue
            if node.text == "[":
                name, index = self._expression(node.children, scope).text[:100], index + 1
            elif node.text == "." and following and following[0].kind == "name":
                name, index = following[0].text, index + 2
            else:
                break
            if index < len(nodes) and nodes[index].text == "(":
                value, index = (self._call(f"{value.name or '_'}.{name}", value, nodes[index], scope, root), index + 1)
            elif value.name == "this":
                value = self.globals.get(f"this.{name}", NOTHING)
            else:
                value = self.member(value, name) if name.isidentifier() else Value(value.text, value.taints)
        return value, index

    def _atom(self, node: SyntaxNode, scope: Scope) -> Value:
        if node.kind == "name":
            return scope.get(node.text) or self.named(node.text)
        if node.kind == "number":
            return Value(node.text)
        if node.kind != "group":
            pieces = _INTERPOLATION.split(node.text[1:-1])
            if len(pieces) == 1:
                return Value(unescaped(pieces[0]))
            return joined(
                self._expression(parse(piece, self.flows.ledger, node.line), scope) if i % 2 else Value(piece)
                for i, piece in enumerate(pieces)
            )
        results = self._block(node.children, scope.new_child() if node.text == "{" else scope)
        if node.text == "{":
            return record(results)
        values = [value for _, value in results]
        if node.text == "[":
            return sequence(values)
        return values[-1] if values else NOTHING

    def _call(
        self, name: str, receiver: Value, group: SyntaxNode, scope: Scope, root: SyntaxNode | None = None
    ) -> Value:
        outer, self._handed = self._handed, tainted("download") if is_request(name) else receiver
        arguments = [self._statement(argument, scope)[1] for argument in statements(group.children)]
        self._handed = outer
        self.flows.move_to(group.line, group.column)
        method = name.rpartition(".")[2]
        if method == "then" and arguments and arguments[0].name == "eval":
            return self.call("eval", NOTHING, [receiver], {})
        result = self.call(name, receiver, arguments, {})
        if root and method in MUTATORS and scope.get(root.text) is receiver:
            self._assign(root.text, self.mutated(receiver, method, arguments), scope)
        return result


def _concatenated(operands: list[Value]) -> Value:
    if not operands:
        return NOTHING
    return operands[0] if len(operands) == 1 else joined(operands)


def _names(nodes: list[SyntaxNode]) -> Iterator[str]:
    for node in nodes:
        if node.kind == "name":
            yield node.text
        yield from _names(node.children)


def _function_name(nodes: list[SyntaxNode]) -> str | None:
    """The name in `function name(...) {...}`, or in a method's `name(...) {...}`."""
    if len(nodes) < 3 or nodes[-1].text != "{":
        return None
    name, signature, after = [*nodes, nodes[-1]][nodes[0].text in _DEFINERS :][:3]
    is_definition = signature.text == "(" and (after.text in ("{", ":") or nodes[0].text in _DEFINERS)
    return name.text if is_definition and name.kind == "name" and name.text not in _CONTROL | _DEFINERS else None


def _function_parts(nodes: list[SyntaxNode]) -> tuple[SyntaxNode, list[SyntaxNode]] | None:
    """The parameters and the body of an arrow function or a function expression."""
    texts = [node.text for node in nodes[:8]]
    if "=>" in texts[1:] and (texts[0] == "(" or texts[1] == "=>"):
        return nodes[0], nodes[texts.index("=>", 1) + 1 :]
    if texts[:1] == ["function"] and "(" in texts and nodes[-1].text == "{":
        return nodes[texts.index("(")], nodes[-1:]
    return None
