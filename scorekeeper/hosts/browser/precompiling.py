"""Run inside Pyodide when a site is built, since bytecode suits only the Python that made it.

It starts the app as a phone would. The templates, and each module that this has imported, become
bytecode. The rest stays source, which is smaller, or is left out.
"""

import ast
import importlib
import importlib.util
import lzma  # noqa: F401 - a phone needs it before it can unpack the rest
import marshal
import sys
import zipfile
from pathlib import Path
from typing import Any

# These flags say that there is no source to check it against.
_PYC_START = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)
_IMPORTED_LATER = ("chardet.pipeline.orchestrator", "openpyxl", "openskill.models", "segno")
_SINCE_PYTHON_3_13: dict[str, Any] = {"optimize": 2}
_FOLDERS = {"python_stdlib": Path("/standard"), "zipped": Path("/zipped"), "unpacked": Path("/app")}


def _module_of(name: str) -> str:
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _bytecode(file: Path) -> bytes:
    cached = Path(importlib.util.cache_from_source(file))
    if cached.exists():
        return _PYC_START + cached.read_bytes()[len(_PYC_START) :]
    return _PYC_START + marshal.dumps(compile(file.read_bytes(), file, "exec", dont_inherit=True))


def _bare_source(file: Path) -> bytes:
    """With no comments, and no docstrings."""
    return ast.unparse(ast.parse(file.read_bytes(), **_SINCE_PYTHON_3_13)).encode()


def main() -> None:
    needed_to_boot = {name.partition(".")[0] for name in sys.modules}
    for archive, folder in _FOLDERS.items():
        zipfile.ZipFile(f"/build/{archive}.zip").extractall(folder)
    sys.path[:0] = map(str, _FOLDERS.values())
    sys.dont_write_bytecode = False
    from scorekeeper.hosts.browser import left_out, starting

    starting.TEMPLATE_CACHE.mkdir()
    starting.warmed_up("", "", "")
    at_start = set(sys.modules)
    for name in _IMPORTED_LATER:
        importlib.import_module(name)
    used = set(sys.modules)

    made = {name: zipfile.ZipFile(f"/build/made-{name}.zip", "w") for name in _FOLDERS}
    for archive, folder in _FOLDERS.items():
        for file in sorted(folder.rglob("*.*")):
            module = _module_of(name := file.relative_to(folder).as_posix())
            if "__pycache__" in name or (left_out.is_listed(name) and module not in used):
                continue
            is_later = archive == "python_stdlib" and module.split(".")[0] not in needed_to_boot
            target = made["zipped" if is_later else archive]
            if file.suffix != ".py":
                target.writestr(name, file.read_bytes())
            elif module in at_start:
                target.writestr(f"{name}c", _bytecode(file))
            else:
                target.writestr(name, _bare_source(file))
    for target in made.values():
        target.close()


if __name__ == "__main__":
    main()
