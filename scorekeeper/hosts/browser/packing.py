"""The Python that the phone needs, taken from this installation."""

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from babel import localedata

from ...web import assets
from ...wording.language import LANGUAGES, compiled_catalogue
from .npm import Files

_PACKAGE = Path(__file__).parents[2]
_LICENCES = Path(__file__).with_name("licences")
_NEEDED = (
    "babel",
    "chardet",
    "defusedxml",
    "flask",
    "flask-wtf",
    "openpyxl",
    "openskill",
    "segno",
    "sqlite-utils",
)
# Their libraries ask for these, but use them only in parts that the app never reaches.
_LEFT_OUT = {"pip", "pytz", "tabulate", "tzdata"}
_BUILDERS = ("compiling", "npm", "packing", "precompiling", "site")
_COMPUTERS_OWN = (
    "scorekeeper/commands/",
    "scorekeeper/hosts/server/",
    *(f"scorekeeper/hosts/browser/{each}.py" for each in _BUILDERS),
)
_LICENCE_NAME = re.compile("LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)


def libraries() -> list[Distribution]:
    """All that the app needs on a phone, however indirectly."""
    found = {name: distribution(name) for name in _NEEDED}
    waiting = list(found.values())
    while waiting:
        for requirement in waiting.pop().requires or ():
            name = re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
            if "extra" in requirement.partition(";")[2] or name in {*found, *_LEFT_OUT}:
                continue
            # One that is meant for another system or an older Python is not installed.
            with suppress(PackageNotFoundError):
                found[name] = distribution(name)
                waiting.append(found[name])
    return [found[name] for name in sorted(found)]


def sources() -> dict[str, Files]:
    """Python imports straight from `zipped`. What is in `unpacked` reads files beside itself."""
    modules = {
        file.as_posix(): file.read_binary()
        for library in libraries()
        for file in library.files or ()
        if file.suffix in (".py", ".bin") and ".." not in file.parts
    }
    babel = {name: modules.pop(name) for name in list(modules) if name.startswith("babel/")}
    unpacked = babel | dict(_locales()) | dict(_app())
    return {"zipped": modules, "unpacked": unpacked}


def licences(static: Files) -> str:
    texts = [
        (name, (_LICENCES / f"{name}.txt").read_bytes())
        for name in ("Pyodide", "MPL-2.0", "Python")
    ]
    for library in libraries():
        files = [file for file in library.files or () if _LICENCE_NAME.match(file.name)]
        title = f"{library.name} {library.version}"
        texts += [(title, file.read_binary()) for file in files if file.suffix != ".py"]
    texts += [(name, text) for name, text in static.items() if _LICENCE_NAME.search(name)]
    return "\n\n".join(
        f"==== {title} ====\n\n{text.decode(errors='replace')}" for title, text in texts
    )


def files_in(folder: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    for file in sorted(folder.rglob("*")):
        if file.is_file() and not file.name.startswith("."):
            yield f"{prefix}/{file.relative_to(folder).as_posix()}", file.read_bytes()


def _app() -> Iterator[tuple[str, bytes]]:
    for name, content in files_in(_PACKAGE, "scorekeeper"):
        if name.endswith(".py") and not name.startswith(_COMPUTERS_OWN):
            yield name, content
    for language in sorted(LANGUAGES.keys() - {"en"}):
        yield f"scorekeeper/translations/{language}.mo", compiled_catalogue(language)
    yield from files_in(assets.folder("templates"), "scorekeeper/templates")


def _locales() -> Iterator[tuple[str, bytes]]:
    folder = Path(localedata.__file__).parent
    # Bokmål inherits from `no`, and Babel falls back on POSIX English.
    names = ("root", "no", "en_US", "en_US_POSIX", *LANGUAGES)
    for name in ("global.dat", *(f"locale-data/{name}.dat" for name in names)):
        yield f"babel/{name}", (folder / name).read_bytes()
