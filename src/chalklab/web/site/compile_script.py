"""Runs in Pyodide, whose bytecode no other Python can write. `bytecode.py` sends it its work."""

import ast
import json
import marshal
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path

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


def main() -> None:
    imports = []
    for number, (path, optimize) in enumerate(json.loads(Path("work.json").read_bytes())):
        source = Path(f"{number}.py").read_bytes()
        code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
        Path(f"{number}.pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        package = ".".join(path.split("/")[:-1])
        imports.append(sorted(set(imports_in(ast.parse(source), package))))
    Path("imports.json").write_text(json.dumps(imports), "utf-8")


if __name__ == "__main__":
    main()
