"""Arithmetic typed in a study file. It is parsed and walked, never executed."""

import ast
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from gengap.arrays import Floats
from gengap.errors import BadInput, suggest
from gengap.study import limits

CONSTANTS = {"pi": np.pi, "e": np.e}

# Each function with the number of arguments that it takes.
FUNCTIONS: dict[str, tuple[Callable[..., Any], int]] = {
    name: (function, function.nin)
    for name, function in vars(np).items()
    if isinstance(function, np.ufunc)
    and function.signature is None
    and any(types in function.types for types in ("d->d", "dd->d", "d->?", "dd->?"))
} | {"where": (np.where, 3), "clip": (np.clip, 3), "sinc": (np.sinc, 1), "round": (np.round, 1)}

_OPERATORS: dict[type[ast.AST], np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.And: np.logical_and,
    ast.BitAnd: np.logical_and,
    ast.Or: np.logical_or,
    ast.BitOr: np.logical_or,
    ast.Not: np.logical_not,
    ast.Invert: np.logical_not,
}

# Gives the value of a name, or of a call to anything outside FUNCTIONS.
Resolver = Callable[[ast.Name | ast.Call], Any]


class Formula:
    """An expression in named arrays, such as `minimum(0.1 * x**2, 3)`."""

    def __init__(self, text: str | ast.expr) -> None:
        self._tree = parse(text) if isinstance(text, str) else text
        names: set[str] = set()

        def note(node: ast.Name | ast.Call) -> float:
            if isinstance(node, ast.Call):
                name = called_name(node)
                raise BadInput(f"{name} is not a function. {suggest(name, FUNCTIONS)}")
            names.add(node.id)
            return 1.0

        evaluate(self._tree, note)
        self.names = frozenset(names)

    def __call__(self, /, **values: Any) -> Floats:
        return evaluate(self._tree, lambda node: values[ast.unparse(node)])


def parse(text: str) -> ast.expr:
    if len(text) > limits.FORMULA_LENGTH:
        raise BadInput(f"A formula may have {limits.FORMULA_LENGTH:,} characters. Shorten it.")
    too_deep = BadInput(f"A formula may nest {limits.FORMULA_DEPTH} deep. Simplify it.")
    try:
        tree = ast.parse(" ".join(text.split()), mode="eval").body
    except (RecursionError, MemoryError):
        raise too_deep from None
    except (SyntaxError, ValueError) as error:
        raise BadInput(f"Not a formula ({error.args[0]}). Write it like 2 * sin(pi * x).") from None
    level: list[ast.AST] = [tree]
    for _ in range(limits.FORMULA_DEPTH):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return tree
    raise too_deep


def called_name(call: ast.Call) -> str:
    return ast.unparse(call.func)


def comparisons(node: ast.Compare) -> Iterator[tuple[ast.expr, ast.cmpop, ast.expr]]:
    """Split a chain such as `a < b < c` into its links."""
    for (left, right), operator in zip(pairwise([node.left, *node.comparators]), node.ops, strict=True):
        yield left, operator, right


def evaluate(tree: ast.expr, resolve: Resolver) -> Floats:  # noqa: C901 (one case for each kind of node)
    """Compute in floating point throughout: truth is 1.0, and no power grows without bound."""

    def apply(operator: ast.AST, *operands: Floats) -> Any:
        if type(operator) not in _OPERATORS:
            raise BadInput(f"{ast.unparse(tree)[:60]} has an operator that formulas lack. A power is **.")
        return _OPERATORS[type(operator)](*operands)

    def walk(node: ast.expr) -> Floats:
        value: Any
        match node:
            case ast.Constant(value=int() | float() as number):
                value = float(str(number + 0))  # through text, a huge integer becomes infinite
            case ast.Name(id=name) if name in CONSTANTS:
                value = CONSTANTS[name]
            case ast.UnaryOp():
                value = apply(node.op, walk(node.operand))
            case ast.BinOp():
                _require_brackets(node)
                value = apply(node.op, walk(node.left), walk(node.right))
            case ast.BoolOp():
                value = reduce(lambda left, right: apply(node.op, left, right), map(walk, node.values))
            case ast.Compare():
                sides = pairwise([walk(side) for side in (node.left, *node.comparators)])
                value = reduce(np.logical_and, map(lambda op, pair: apply(op, *pair), node.ops, sides))
            case ast.Call() if called_name(node) in FUNCTIONS:
                value = _function(node)(*map(walk, node.args))
            case ast.Name() | ast.Call():
                value = resolve(node)
            case _:
                raise BadInput(
                    f"{ast.unparse(node)[:60]} is not arithmetic. Use numbers, names and functions."
                )
        return np.asarray(value, dtype=float)

    with np.errstate(all="ignore"):
        return walk(tree)


def _function(call: ast.Call) -> Callable[..., Any]:
    function, arguments = FUNCTIONS[called_name(call)]
    if len(call.args) != arguments or call.keywords:
        raise BadInput(f"{called_name(call)} takes {arguments} argument(s), without names.")
    return function


def _require_brackets(node: ast.BinOp) -> None:
    # `x > 0 & x < 1` parses as `x > (0 & x) < 1`, which nobody means.
    if isinstance(node.op, ast.BitAnd | ast.BitOr) and any(
        isinstance(side, ast.Name | ast.Constant) for side in (node.left, node.right)
    ):
        raise BadInput("& and | join comparisons in brackets. Write (x > 0) & (x < 1).")
