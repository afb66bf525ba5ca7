"""The static site. A build's files have addresses of their own, so two builds never mix."""

import hashlib
import json
import shutil
from pathlib import Path, PurePosixPath

from flask import render_template
from markupsafe import Markup

from ...web import assets, create_app
from ...wording.language import LANGUAGES
from . import compiling, packing
from .npm import PYODIDE, QR_READER, Files, Runtime
from .phone import Phone

_LISTING = "build.json"
_BUILDS = "builds"
_PYODIDE = f"pyodide-{PYODIDE.version}"
_QR_READER = f"static/vendor/{QR_READER.name}"
_ICONS = "static/icons/"
_ID_LENGTH = 12
_CAN_COME_LATER = ("static/photo/*.bin", "static/photo/*.jpg")
"""The card reader's weights and its sample, which a table that types its points never needs."""


class FolderInUseError(Exception):
    """The folder holds something other than an earlier site."""


def require_free(folder: Path) -> None:
    names = {file.name for file in folder.glob("[!.]*")}
    if names and not any(folder.glob(f"{_BUILDS}/*/shell.txt")):
        raise FolderInUseError


def build(runtime: Runtime, relay: str = "") -> Files:
    """Every file of the site, in the order to write them: the two that name a build come last."""
    static = dict(packing.files_in(assets.folder("static"), "static"))
    static |= _in(_QR_READER, runtime.qr_reader)
    icons = [name for name in static if name.startswith(_ICONS)]
    engine = {
        name: it for name, it in runtime.pyodide.items() if name != compiling.STANDARD_LIBRARY
    }
    shared = _in(_PYODIDE, engine) | {
        "licences.txt": packing.licences(static).encode(),
        "manifest.webmanifest": (assets.folder("templates") / "phone/manifest.json").read_bytes(),
        **{name.removeprefix(_ICONS): static.pop(name) for name in icons},
    }
    own = static | compiling.archives(runtime.pyodide, packing.sources())
    # The shell need not count toward the id, since its templates and the relay do.
    build_id = _sha256(json.dumps([_listed(own | shared), relay]).encode())[:_ID_LENGTH]
    shell = _shell(build_id, relay, reads_qr=bool(runtime.qr_reader))
    # Some hosts add to an .html file, and its hash would then be wrong.
    own = {"shell.txt": shell} | own
    kept = _in(f"{_BUILDS}/{build_id}", own) | shared
    return kept | {
        "service-worker.js": static["static/phone/service-worker.js"],
        "index.html": shell,
        _LISTING: json.dumps({"id": build_id, "files": _listed(kept)}, indent=1).encode(),
    }


def write(files: Files, folder: Path) -> None:
    """An earlier site in the folder works until the new one is whole."""
    for name, content in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{target.name}.partial")
        partial.write_bytes(content)
        partial.replace(target)
    for old in (folder / _BUILDS).glob("*/shell.txt"):
        if old.relative_to(folder).as_posix() not in files:
            shutil.rmtree(old.parent)


def _shell(build_id: str, relay: str, *, reads_qr: bool) -> bytes:
    unused = Path()
    app = create_app(Phone(unused, unused, f"{_BUILDS}/{build_id}/static"))
    words = {}
    for language in LANGUAGES:
        with app.test_request_context(headers={"Accept-Language": language}):
            app.preprocess_request()
            words[language] = Markup(render_template("phone/words.html"))
    shell = app.jinja_env.get_template("phone/shell.html")
    settings = {"build": build_id, "runtime": _PYODIDE, "relay": relay, "reads_qr": reads_qr}
    return shell.render(settings, words=words).encode()


def _in(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _listed(files: Files) -> dict[str, dict[str, object]]:
    return {
        name: {"size": len(each), "sha256": _sha256(each)}
        | ({"later": True} if any(map(PurePosixPath(name).match, _CAN_COME_LATER)) else {})
        for name, each in files.items()
    }


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
