"""Follows values through JavaScript, TypeScript, Ruby, Perl, PHP and Go: their statements, functions and calls."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Node

from reconciler.audit.code.dialects import GO, PERL
from reconciler.audit.code.scripts.expressions import ARGUMENTS, Expressions, Scope
from reconciler.audit.code.scripts.grammars import parse
from reconciler.audit.code.scripts.library import CHANGES_FIRST_ARGUMENT, hands_on_result
from reconciler.audit.code.scripts.module import MUTATORS, Function
from reconciler.audit.code.scripts.syntax import TUPLES, operator_of, part, parts, role_of
from reconciler.audit.code.values import NOTHING, Value, either, elements, entry_named, joined, sequence, with_field

_RESULT = "return"  # a scope's key for its function's result; no variable can have this name
_PERL_PARAMETERS = tuple("012345")
_DECLARATIONS = frozenset(["variable_declarator", "short_var_declaration", "const_spec", "var_spec"])
_ARGUMENT_LISTS = frozenset(["arguments", "argument_list", "list_expression"])
_SEARCHES = frozenset(["find", "filter", "select", "detect"])
_WORD = re.compile(r"\w+")


class Walker(Expressions):
    def run(self, text: str) -> bool:
        self.source = text.encode(errors="replace")
        self.value(parse(self.source, self.language, self.flows.ledger), ChainMap(self.globals))
        self.read_uncalled()
        return True

    def value(self, node: Node | None, scope: Scope) -> Value:
        if node is None:
            return NOTHING
        self.flows.ledger.spend()
        # Where the text has an error, any part of a node may be missing.
        is_broken = node.has_error and any(child.is_missing or child.is_error for child in node.named_children)
        role = role_of(node)
        if role and not (is_broken and role in ("member", "item", "negation", "cast", "choice")):
            return _READERS[role](self, node, scope)
        result = NOTHING
        for child in parts(node):
            result = self.value(child, scope)
        return result

    def _import(self, node: Node, scope: Scope) -> Value:
        module = self.imported(self.value(part(node, "source"), scope).text)
        for target in (target for clause in parts(node) if clause.type == "import_clause" for target in parts(clause)):
            if target.type != "named_imports":
                self._bind((parts(target) or [target])[0], module, scope)
                continue
            for names in filter(None, map(parts, parts(target))):
                scope[self.text(names[-1])] = self.named(f"{module.name}.{self.text(names[0])}")
        return NOTHING

    def _return(self, node: Node, scope: Scope) -> Value:
        results = [self.value(child, scope) for child in parts(node)]
        scope[_RESULT] = either(scope.get(_RESULT), results[0] if results else NOTHING)
        return NOTHING

    def _assignment(self, node: Node, scope: Scope) -> Value:
        target, source = part(node, "left", "name"), part(node, "right", "value")
        if target is None:
            return self.value(source, scope)
        if source and role_of(source) == "function":
            name = self.name_of(target).rpartition(".")[2]
            self.define(name, self._function(source, scope))
            value = Value(name=name)
        else:
            value = self.value(source, scope)
        if operator_of(node) in ("+=", ".="):
            value = joined([self.value(target, scope), value])
        if node.type == "public_field_definition":
            self.globals[f"this.{self.text(target)}"] = value
        else:
            self._bind(target, value, scope, node.type in _DECLARATIONS)
        return value

    def _bind(self, target: Node, value: Value, scope: Scope, declares: bool = True) -> None:
        role, children = role_of(target), parts(target)
        if role in ("member", "item", "call"):
            self._set_field(children, value, scope)
        elif role == "name" or not children:
            name = self.name_of(target)
            holder = next((names for names in scope.maps if name in names and not declares), scope.maps[0])
            (self.globals if target.type == "instance_variable" else holder)[name] = value
        elif target.type == "object_pattern":
            for child in children:
                key = part(child, "key", "left") or child
                self._bind(part(child, "value") or key, self.member(value, self.text(key)), scope)
        elif target.type in TUPLES and (len(children) > 1 or "(" in self.text(target)):
            rest = NOTHING if self.language == GO else Value(value.text, value.taints)  # Go's second result is an error
            values = value.items or (value,)
            for index, child in enumerate(children):
                self._bind(child, values[index] if index < len(values) else rest, scope, declares)
        else:
            self._bind(children[0], value, scope, declares or target.type == "variable_declaration")

    def _set_field(self, path: Sequence[Node], value: Value, scope: Scope) -> None:
        holder, key = path[0], path[-1]
        owner = self.value(holder, scope)
        field = self.value(key, scope).text if role_of(key) == "string" else self.name_of(key)
        if owner.name == "this":
            self.globals[f"this.{field}"] = value
        elif field == "src" and "://" in value.text:
            self.move_to(holder)
            self.flows.effects.send(value)
        elif role_of(holder) == "name":
            self._bind(holder, with_field(owner, field, value), scope, declares=False)

    def _branch(self, node: Node, scope: Scope) -> Value:
        test = part(node, "condition")
        body = part(node, "consequence", "body", "block") or next((n for n in parts(node) if n != test), None)
        self.value(part(node, "initializer"), scope)
        self.value(test, scope)
        spelled = self._spelled(test, scope) if test else ""
        is_negated = (operator_of(node) == "unless") != bool(re.search(r"![^)]|\b(not|ne)\b", spelled))
        others = [child for child in parts(node) if child not in (test, body, part(node, "initializer"))]
        results = []
        for children, holds in (([body], not is_negated), (others, is_negated)):
            with self.knowing(spelled if holds else "", scope):
                results += [self.value(child, scope) for child in children]
        if is_negated and body and re.search(r"\b(continue|next)\b", self.text(body)[:40]):
            self.learn(spelled, scope)
        return either(results[0], results[-1])

    def _spelled(self, test: Node, scope: Scope) -> str:
        """The test with the values of its variables, where that could name an entry of the agent's `.env`."""
        if not self.flows.effects.has_read_keys:
            return ""
        return _WORD.sub(lambda word: scope.get(word[0], Value(word[0])).text[:100], self.text(test)[:500])

    def _loop(self, node: Node, scope: Scope) -> Value:
        children = parts(node)
        header = children[0] if children and children[0].type == "range_clause" else node
        target, source = part(header, "left", "pattern", "variable"), part(header, "right", "value", "list")
        if node.type == "foreach_statement" and len(children) > 1:
            source, target = children[:2]
        body = [child for child in children if child not in (header, target, source)]
        for element in elements(self.value(source, scope)):
            if target is None:
                scope["_"] = element
            elif target.type in ("expression_list", "pair"):  # an index or a key comes first
                self._bind(parts(target)[-1], element, scope)
            else:
                self._bind(target, element, scope)
            for child in body:
                self.value(child, scope)
        return NOTHING

    def _definition(self, node: Node, scope: Scope) -> Value:
        name = part(node, "name")
        label = self.text(name) if name else f"lambda{node.start_byte}"
        self.define(label, self._function(node, scope))
        return Value(name=label)

    def _function(self, node: Node, outer: Scope) -> Function:
        declared = list(_parameters_of(node))
        names = _PERL_PARAMETERS if self.language == PERL else [str(index) for index in range(len(declared))]
        body = part(node, "body")

        def run(given: dict[str, Value]) -> Value:
            scope = outer.new_child({_RESULT: NOTHING})
            scope[ARGUMENTS] = sequence(given.get(name, NOTHING) for name in names)
            for name, (target, default) in zip(names, declared, strict=False):
                self._bind(target, given.get(name) or self.value(default, scope), scope)
            last = self.value(body, scope)
            is_implied = self.language == PERL or (body and body.type not in ("statement_block", "block"))
            return either(scope[_RESULT], last) if is_implied else scope[_RESULT]

        return Function(names, run)

    def _keyword_call(self, node: Node, scope: Scope) -> Value:
        keyword, arguments = operator_of(node), [self.value(child, scope) for child in parts(node)]
        if keyword == "shift" and not arguments:
            first, *rest = scope.get(ARGUMENTS, NOTHING).items or [NOTHING]
            scope[ARGUMENTS] = sequence(rest)
            return first
        if any(child.type == "block" for child in parts(node)):  # Perl's way to catch errors
            return arguments[0]
        self.move_to(node)
        return self.call(keyword, NOTHING, arguments, {})

    def _call(self, node: Node, scope: Scope) -> Value:
        name, holder, receiver = self._callee(node, scope)
        nodes = _arguments_of(node)
        callbacks = [self._function(child, scope) for child in nodes if _is_callback(child)]
        entries = [self.entry(child, scope) for child in nodes if not _is_callback(child)]
        arguments = [value for key, value in entries if not key]
        keywords = {key: value for key, value in entries if key}
        method = name.rpartition(".")[2]
        if callbacks and method in _SEARCHES and (entry := entry_named(self._spelled(nodes[-1], scope))):
            receiver = self.flows.effects.pick(receiver, entry)
        if not hands_on_result(name):
            arguments += [_run_with(callback, element) for callback in callbacks for element in elements(receiver)]
        self.move_to(part(node, "arguments") or node)
        result = self.call(name, receiver, arguments, keywords)
        if name in CHANGES_FIRST_ARGUMENT and arguments and self.language in CHANGES_FIRST_ARGUMENT[name]:
            self._bind(nodes[0], result, scope, declares=False)
        elif holder and method in MUTATORS and role_of(holder) == "name" and self.name_of(holder) in scope:
            self._bind(holder, self.mutated(receiver, method, arguments), scope, declares=False)
        if callbacks and hands_on_result(name):
            return either(result, joined(_run_with(callback, result) for callback in callbacks).without())
        return result

    def _callee(self, node: Node, scope: Scope) -> tuple[str, Node | None, Value]:
        """The dotted name of what is called, and the node and the value of its receiver."""
        children = parts(node)
        callee = part(node, "function", "constructor", "method", "name") or (children[0] if children else node)
        holder = part(node, "receiver", "invocant", "object", "scope")
        holder = holder or next((child for child in children if child.type == "indirect_object"), None)
        if holder:
            method = self.name_of(callee)
        elif role_of(callee) in ("member", "item") and len(halves := parts(callee)) > 1:
            holder = halves[0]
            method = self.name_of(halves[-1]) if role_of(callee) == "member" else self.value(halves[-1], scope).text
        elif callee.type == "name":  # in PHP a variable does not hide a function
            return self.name_of(callee), None, NOTHING
        else:
            function = self.value(callee, scope) if callee != node else NOTHING
            return function.name, None, Value(function.text, name=function.name)
        receiver = self.value(holder, scope)
        return f"{receiver.name or '_'}.{method[:100]}", holder, receiver


def _parameters_of(function: Node) -> Iterator[tuple[Node, Node | None]]:
    """Each parameter's target and its default."""
    if single := part(function, "parameter"):
        yield single, None
    for parameter in parts(part(function, "parameters")):
        targets = parameter.children_by_field_name("name") or [part(parameter, "pattern") or parameter]
        yield from ((target, part(parameter, "value", "default_value")) for target in targets)


def _arguments_of(call: Node) -> list[Node]:
    given = part(call, "arguments") or next((child for child in parts(call) if child.type == "arguments"), None)
    nodes = parts(given) if given is None or given.type in _ARGUMENT_LISTS else [given]
    block = part(call, "block")
    return [*nodes, block] if block else nodes


def _is_callback(node: Node) -> bool:
    return role_of(node) == "function" or node.type in ("block", "do_block")


def _run_with(callback: Function, value: Value) -> Value:
    return callback.run(dict.fromkeys(callback.parameters, value))


_READERS: dict[str, Callable[[Walker, Node, Scope], Value]] = {
    "ignored": lambda *_: NOTHING,
    "name": Walker._name,
    "literal": Walker._literal,
    "string": Walker._string,
    "heredoc": Walker._heredoc,
    "text": Walker._text,
    "command": Walker._command,
    "words": Walker._words,
    "list": Walker._list,
    "collection": Walker._collection,
    "member": Walker._member,
    "item": Walker._item,
    "call": Walker._call,
    "keyword call": Walker._keyword_call,
    "operation": Walker._operation,
    "negation": Walker._negation,
    "cast": Walker._cast,
    "choice": Walker._choice,
    "assignment": Walker._assignment,
    "branch": Walker._branch,
    "loop": Walker._loop,
    "function": Walker._definition,
    "return": Walker._return,
    "import": Walker._import,
}
