"""The role of each kind of node in the grammars of TypeScript, Ruby, Perl, PHP and Go, and where its parts are."""

from tree_sitter import Node

# A node of any other kind is read by reading its children, and has the value of the last one.
_KINDS = {
    "ignored": "comment pod type_annotation type_arguments type_parameters interface_declaration "
    "type_alias_declaration type_declaration import_declaration heredoc_start heredoc_end "
    "anonymous_function_use_clause",
    "name": "identifier shorthand_property_identifier this self constant instance_variable global_variable "
    "name qualified_name variable_name bareword function scalar array hash container_variable filehandle "
    "scope_resolution type_identifier import",
    "literal": "number integer int_literal regex hash_key_symbol simple_symbol autoquoted_bareword "
    "property_identifier private_property_identifier field_identifier null nil true false",
    "string": "string template_string encapsed_string string_literal interpolated_string_literal bare_string "
    "interpreted_string_literal raw_string_literal match_regexp",
    "heredoc": "heredoc_beginning heredoc_token",
    "text": "heredoc_body heredoc_content nowdoc_body string_content",
    "command": "subshell command_string shell_command_expression",
    "words": "quoted_word_list",
    "list": "string_array list_expression anonymous_array_expression expression_list right_assignment_list",
    "collection": "object anonymous_hash_expression array_creation_expression literal_value",
    "member": "member_expression member_access_expression nullsafe_member_access_expression selector_expression",
    "item": "subscript_expression element_reference hash_element_expression array_element_expression index_expression",
    "call": "call call_expression new_expression function_call_expression ambiguous_function_call_expression "
    "method_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression "
    "object_creation_expression",
    "keyword call": "func1op_call_expression eval_expression echo_statement include_expression require_expression "
    "include_once_expression require_once_expression",
    "operation": "binary binary_expression lowprec_logical_expression equality_expression relational_expression",
    "negation": "unary unary_expression",
    "cast": "as_expression satisfies_expression type_assertion_expression",
    "choice": "ternary_expression conditional conditional_expression",
    "assignment": "assignment assignment_expression augmented_assignment_expression operator_assignment "
    "assignment_statement short_var_declaration variable_declarator const_spec var_spec public_field_definition",
    "branch": "if if_statement if_modifier unless unless_modifier conditional_statement postfix_conditional_expression",
    "loop": "for for_statement for_in_statement foreach_statement postfix_for_expression",
    "function": "function_declaration generator_function_declaration function_expression arrow_function "
    "method_definition method singleton_method lambda subroutine_declaration_statement "
    "anonymous_subroutine_expression function_definition method_declaration anonymous_function func_literal",
    "return": "return return_statement return_expression",
    "import": "import_statement",
}
_ROLES = {kind: role for role, kinds in _KINDS.items() for kind in kinds.split()}
# These kinds are a variable in Perl, and a literal in Ruby and TypeScript.
_LITERALS = {"array": "list", "hash": "collection"}

PAIRS = frozenset(["pair", "keyed_element", "array_element_initializer"])
PLAIN_TEXT = frozenset(
    [
        "string_fragment",
        "escape_sequence",
        "escaped_delimiter",
        "nowdoc_string",
        "interpreted_string_literal_content",
        "raw_string_literal_content",
    ]
)
TUPLES = frozenset(["array_pattern", "left_assignment_list", "expression_list", "variable_declaration", "list_literal"])


def role_of(node: Node) -> str:
    kind = node.type
    if kind in _LITERALS and not (node.child_count == 2 and node.children[1].type == "varname"):
        return _LITERALS[kind]
    return _ROLES.get(kind, "")


def part(node: Node, *fields: str) -> Node | None:
    """The node's child under the first of these fields that it has. Each grammar has its own word for a part."""
    for field in fields:
        for child in node.children_by_field_name(field):
            if child.is_named:
                return child
    return None


def parts(node: Node | None) -> list[Node]:
    """The children that are neither punctuation nor comments."""
    return [child for child in node.named_children if child.type != "comment"] if node else []


def operator_of(node: Node) -> str:
    return next((child.type for child in node.children if not child.is_named), "")
