"""Finds, from the source alone, the kernels that Python calls."""

import ast
from collections.abc import Iterator
from pathlib import Path

import chalklab.physics
from chalklab.physics.kernel_cache import kernel_sources

_PHYSICS = Path(chalklab.physics.__file__).parent


def _module_name(path: Path) -> str:
    return ".".join(path.relative_to(_PHYSICS.parents[1]).with_suffix("").parts)


def _is_compiled(node: ast.AST, by: tuple[str, ...]) -> bool:
    return isinstance(node, ast.FunctionDef) and any(
        ast.unparse(decorator) in by for decorator in node.decorator_list
    )


def kernel_names() -> set[str]:
    """The full name of every kernel, other than those that are inlined."""
    return {
        f"{_module_name(path)}.{node.name}"
        for path in kernel_sources()
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.FunctionDef) and _is_compiled(node, ("kernel", "Threaded"))
    }


def _mentions(path: Path) -> Iterator[str]:
    """The full names of what a module's plain Python refers to."""
    tree, module = ast.parse(path.read_bytes()), _module_name(path)
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    for statement in tree.body:
        if not _is_compiled(statement, ("kernel", "Threaded", "inline", "unfused")):
            for node in ast.walk(statement):
                if isinstance(node, ast.Name):
                    yield imported.get(node.id, f"{module}.{node.id}")
                elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                    yield f"{imported.get(node.value.id)}.{node.attr}"


def called_from_python(package: str) -> set[str]:
    """The full names of a package's kernels that the physics refers to from outside any kernel."""
    own = {name for name in kernel_names() if name.rsplit(".", 2)[0] == package}
    users = (path for path in _PHYSICS.rglob("*.py") if package.encode() in path.read_bytes())
    paths = {*users, *kernel_sources()}
    return own.intersection(name for path in paths for name in _mentions(path))
