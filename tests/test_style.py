"""Rules of style that ruff has no check for."""

import ast
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "cloze_ai"


def is_truth_value(node):
    if isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not):
        return True
    node = node.func if isinstance(node, ast.Call) else node
    name = getattr(node, "id", getattr(node, "attr", "")).lstrip("_")
    return name in ("bool", "any", "all", "isinstance") or name.startswith(("is_", "has_"))


def products_with_truth_values(source):
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Mult)
        and (is_truth_value(node.left) or is_truth_value(node.right))
    ]


@pytest.mark.parametrize("source", ["a * (n > 1)", "(not b) * a", "a * bool(b)", "a * b.is_new"])
def test_a_product_with_a_truth_value_is_found(source):
    assert products_with_truth_values(source) == [1]


def test_a_condition_is_an_if_and_not_a_factor():
    lines = {p: products_with_truth_values(p.read_text("utf-8")) for p in SOURCE.rglob("*.py")}
    assert not [f"{path.relative_to(SOURCE)}:{n}" for path in lines for n in lines[path]]
