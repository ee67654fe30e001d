"""Runs in Pyodide, whose bytecode no other Python can write. `bytecode.py` sends it its work."""

import ast
import json
import marshal
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path

#: Scenes and their checks describe themselves in docstrings.
_DOCUMENTED = ("chalklab/scenes/", "chalklab/authoring/")
_NEVER_RUN = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")


def imports_in(node: ast.AST, package: str) -> Iterator[str]:
    """Every name that could be a module, whether it is imported at once or inside a function."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{base}.{alias.name}" for alias in node.names)
    dead = isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_RUN
    for block in ("orelse",) if dead else ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, block, ()):
            yield from imports_in(child, package)


def slim(tree: ast.Module, docstrings: bool) -> None:
    """Drop the annotations of functions, each of which compiles to a function of its own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        if docstrings or not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            continue
        if ast.get_docstring(node, clean=False):
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])


def main() -> None:
    imports = []
    for number, path in enumerate(json.loads(Path("work.json").read_bytes())):
        tree = ast.parse(Path(f"{number}.py").read_bytes(), path)
        if is_ours := path.startswith("chalklab/"):
            slim(tree, docstrings=path.startswith(_DOCUMENTED))
        # We keep our own assertions, and nobody else's assertions or docstrings.
        code = compile(tree, path, "exec", dont_inherit=True, optimize=0 if is_ours else 2)
        Path(f"{number}.pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        package = ".".join(path.split("/")[:-1])
        imports.append(sorted(set(imports_in(tree, package))))
    Path("imports.json").write_text(json.dumps(imports), "utf-8")


if __name__ == "__main__":
    main()
