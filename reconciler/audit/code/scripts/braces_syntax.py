"""Splits JavaScript, and languages that look like it, into tokens nested by their brackets."""

import re
from typing import NamedTuple

from reconciler.audit.ledger import Ledger, LimitError

DEPTH = 100

_TOKEN = re.compile(
    r"[ \t]*+(?:(?P<comment>//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?|#[ !][^\n]*+)|"
    r"(?P<name>[^\W\d][\w$]*+|\$[\w$]*+)|(?P<number>\d[\w.]*+)|"
    r"(?P<string>\"(?:[^\"\\\n]++|\\.)*+\"|'(?:[^'\\\n]++|\\.)*+')|(?P<template>`(?:[^`\\]++|\\.)*+`)|"
    r"(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<mark>\\.|=>|->|::|\?\.|\.\.\.|[=!]==?|[<>+:]=|\|\||&&|\?\?|.))",
    re.S,
)
_REGEX = re.compile(r"(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}+\]){1,500}+/")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MEMBER_MARKS = ("?.", "->", "::")


class SyntaxNode(NamedTuple):
    kind: str  # name, number, string, template, mark or group
    text: str  # for a group, its opening bracket
    line: int  # from 0
    column: int
    children: "list[SyntaxNode]"


def parse(text: str, ledger: Ledger, line: int = 0) -> list[SyntaxNode]:
    stack = [SyntaxNode("group", "", 0, 0, [])]
    position, line_start = 0, 0
    while token := _TOKEN.match(text, position):
        ledger.spend()
        kind = token.lastgroup or ""
        word, position, siblings = token[kind], token.end(), stack[-1].children
        if word == "/" and (not siblings or siblings[-1].kind == "mark") and (regex := _REGEX.match(text, position)):
            kind, position = "number", regex.end()
        if kind == "close":
            if len(stack) > 1 and _CLOSERS[stack[-1].text] == word:
                stack.pop()
        elif kind != "comment":
            column = token.start(token.lastindex or 0) - line_start
            node = SyntaxNode(
                "group" if kind == "open" else kind, "." if word in _MEMBER_MARKS else word, line, column, []
            )
            siblings.append(node)
            if kind == "open":
                stack.append(node)
                if len(stack) > DEPTH:
                    raise LimitError("is nested too deeply")
        if "\n" in word:
            line, line_start = line + word.count("\n"), position
    return stack[0].children


def statements(nodes: list[SyntaxNode]) -> list[list[SyntaxNode]]:
    """Split nodes into statements: at commas, at semicolons, and at line breaks that end a statement."""
    result: list[list[SyntaxNode]] = [[]]
    at_line_end = False
    for node in nodes:
        current = result[-1]
        if node.text == "\n":
            at_line_end = bool(current) and current[-1].kind != "mark"
        elif node.text in (";", ","):
            result.append([])
        else:
            follows_block = bool(current) and current[-1].text == "{" and node.kind == "name"
            if (at_line_end and node.kind != "mark") or (follows_block and node.text not in ("from", "of", "in")):
                result.append([])
            result[-1].append(node)
            at_line_end = False
    return [statement for statement in result if statement]
