"""The values of expressions in a tree-sitter tree: names, strings, collections, members and operators."""

import re
from abc import abstractmethod
from collections import ChainMap

from tree_sitter import Node

from reconciler.audit.code.dialects import PERL, PHP, RUBY
from reconciler.audit.code.scripts.library import path_of
from reconciler.audit.code.scripts.module import Module, ModuleFollower
from reconciler.audit.code.scripts.syntax import PAIRS, PLAIN_TEXT, operator_of, part, parts, role_of
from reconciler.audit.code.shells.shell_syntax import unescaped
from reconciler.audit.code.values import NOTHING, UNKNOWN, Value, either, joined, record, sequence, split_up
from reconciler.audit.reading.languages import SHELL

Scope = ChainMap[str, Value]
ARGUMENTS = "@_"  # of a Perl function
_ALTERNATIVES = frozenset(["||", "??", "//", "or"])
_TESTS = frozenset(["==", "===", "!=", "!==", "<", ">", "<=", ">=", "eq", "ne", "=~", "!~", "in", "instanceof"])


class Expressions(Module):
    def __init__(self, flows: ModuleFollower, given: Value, dialect: str) -> None:
        super().__init__(flows, given)
        self.language = dialect
        self.source = b""

    @abstractmethod
    def value(self, node: Node | None, scope: Scope) -> Value:
        """Read any node."""

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def move_to(self, node: Node) -> None:
        self.flows.move_to(*node.start_point)

    def name_of(self, node: Node) -> str:
        """Without Perl's and PHP's sigils, and with dots between its parts."""
        text = self.text(node)[:200]
        if self.language not in (PERL, PHP):
            return text.replace("::", ".")
        if text == ARGUMENTS:
            return text
        return text.strip("$@%&*\\{}").replace("::", ".").replace("\\", ".")

    def _name(self, node: Node, scope: Scope) -> Value:
        name = self.name_of(node)
        return scope.get(name) or self.named(name)

    def _literal(self, node: Node, scope: Scope) -> Value:
        return Value(self.text(node).removeprefix(":"))

    def _string(self, node: Node, scope: Scope) -> Value:
        return joined(self._piece(child, scope) for child in node.named_children)

    def _piece(self, node: Node, scope: Scope) -> Value:
        return Value(unescaped(self.text(node))) if node.type in PLAIN_TEXT else self.value(node, scope)

    def _text(self, node: Node, scope: Scope) -> Value:
        """Text in which only what is interpolated is a node."""
        pieces, start = [], node.start_byte
        for child in node.named_children:
            pieces.append(Value(self.source[start : child.start_byte].decode(errors="replace")))
            if child.type != "heredoc_end":
                pieces.append(self._piece(child, scope))
            start = child.end_byte
        return joined([*pieces, Value(self.source[start : node.end_byte].decode(errors="replace"))])

    def _heredoc(self, node: Node, scope: Scope) -> Value:
        """In Ruby and Perl, its text is a node of its own after the statement."""
        holder: Node | None = node
        while holder:
            following = holder.next_named_sibling
            if following and following.type in ("heredoc_body", "heredoc_content"):
                return self._text(following, scope)
            holder = holder.parent
        return NOTHING

    def _command(self, node: Node, scope: Scope) -> Value:
        command = self._string(node, scope)
        self.move_to(node)
        return self.flows.evaluate(command, SHELL).without()

    def _words(self, node: Node, scope: Scope) -> Value:
        return sequence(map(Value, self._string(node, scope).text.split()))

    def _list(self, node: Node, scope: Scope) -> Value:
        items = [self.value(child, scope) for child in parts(node)]
        return items[0] if len(items) == 1 and node.type == "expression_list" else sequence(items)

    def _collection(self, node: Node, scope: Scope) -> Value:
        children = parts(node)
        if len(children) == 1 and children[0].type == "list_expression":  # Perl lists keys and values in turn
            items = self._list(children[0], scope).items
            return record((key.text, value) for key, value in zip(items[::2], items[1::2], strict=False))
        entries = [self.entry(child, scope) for child in children]
        return record(entries) if any(key for key, _ in entries) else sequence(value for _, value in entries)

    def entry(self, node: Node, scope: Scope) -> tuple[str, Value]:
        """The key, if it has one, and the value of an element or an argument."""
        halves = parts(node)
        if len(halves) == 2 and (node.type in PAIRS or node.type == "argument"):
            key, value = self.value(halves[0], scope), self.value(halves[1], scope)
            return self.text(halves[0])[:100] if key.text == UNKNOWN else key.text, value
        is_shorthand = node.type == "shorthand_property_identifier"
        return self.text(node) if is_shorthand else "", self.value(node, scope)

    def _member(self, node: Node, scope: Scope) -> Value:
        owner, *_, field = parts(node)
        return self.field_of(self.value(owner, scope), self.name_of(field))

    def field_of(self, owner: Value, name: str) -> Value:
        if owner.name == "this":
            return self.globals.get(f"this.{name}") or Value(name=f"this.{name}")
        return self.member(owner, name)

    def _item(self, node: Node, scope: Scope) -> Value:
        holder, *keys = parts(node)
        is_argument = node.type == "array_element_expression" and self.text(holder) == "$_"
        owner = scope.get(ARGUMENTS, NOTHING) if is_argument else self.value(holder, scope)
        key = self.value(keys[-1], scope).text[:100] if keys else UNKNOWN
        if key.isidentifier():
            return self.field_of(owner, key)
        if re.fullmatch("[0-9]{1,2}", key) and int(key) < len(owner.items):
            return owner.items[int(key)]
        return split_up(Value(owner.text, owner.taints))

    def _operation(self, node: Node, scope: Scope) -> Value:
        # A long `a + b + ...` nests to the left, too deeply for recursion, so this is a loop.
        steps = [node]
        while (left := part(steps[-1], "left")) and role_of(left) == "operation":
            steps.append(left)
        result = self.value(left, scope)
        for step in reversed(steps):
            right, operator = self.value(part(step, "right"), scope), operator_of(step)
            if operator in _ALTERNATIVES:
                result = either(result, right)
            elif operator in ("&&", "and"):
                result = right
            elif operator in ("+", "/") and self.language == RUBY and result.text == "~" and right.text[:1] != "/":
                result = path_of([result, right])
            elif operator == "<<" and result.name:
                result = self.call(f"{result.name}.write", result, [right], {})
            else:
                result = NOTHING if operator in _TESTS else joined([result, right])
        return result

    def _negation(self, node: Node, scope: Scope) -> Value:
        operand = self.value(parts(node)[-1], scope)
        return NOTHING if operator_of(node) in ("!", "not", "typeof") else operand

    def _cast(self, node: Node, scope: Scope) -> Value:
        return self.value(parts(node)[0], scope)

    def _choice(self, node: Node, scope: Scope) -> Value:
        *_, chosen, otherwise = [self.value(child, scope) for child in parts(node)]
        return either(chosen, otherwise)
