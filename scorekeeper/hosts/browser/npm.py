"""Files of one pinned npm package, each checked against its hash."""

import hashlib
import shutil
import subprocess
import tarfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

_NPM_OPTIONS = ("--prefer-offline", "--ignore-scripts", "--loglevel=error")
_NPM_SECONDS = 600

Files = dict[str, bytes]


class NoNpmError(Exception):
    """There is nothing to fetch a package with."""


class NotFetchedError(Exception):
    def __init__(self, package: "Package", said: str) -> None:
        self.package, self.said = package, said


class WrongFileError(Exception):
    """A file is missing, or is not the pinned one."""

    def __init__(self, package: "Package", file: str, folder: Path | None) -> None:
        self.package, self.file, self.folder = package, file, folder


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: Mapping[str, str]
    """By the name of each file that is used."""

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    def read(self, folder: Path) -> Files:
        files = (folder / name for name in self.sha256)
        return self._checked({it.name: it.read_bytes() for it in files if it.is_file()}, folder)

    def fetch(self) -> Files:
        """npm keeps a copy, so only the first time needs a network."""
        if not (npm := shutil.which("npm")):
            raise NoNpmError
        command = [npm, "pack", str(self), *_NPM_OPTIONS]
        with TemporaryDirectory() as folder:
            try:
                done = subprocess.run(
                    command, cwd=folder, capture_output=True, timeout=_NPM_SECONDS
                )
                if done.returncode:
                    raise NotFetchedError(self, done.stderr.decode(errors="replace").strip())
                files = self._unpacked(Path(folder, f"{self.name}-{self.version}.tgz"))
            except (subprocess.TimeoutExpired, tarfile.TarError, EOFError, OSError) as error:
                raise NotFetchedError(self, str(error)) from None
        return self._checked(files, None)

    def _unpacked(self, tarball: Path) -> Files:
        files = {}
        with tarfile.open(tarball) as archive:
            for member in archive:
                name = member.name.removeprefix("package/")
                if name in self.sha256 and (file := archive.extractfile(member)):
                    files[name] = file.read()
        return files

    def _checked(self, files: Files, folder: Path | None) -> Files:
        """In the pinned order, so that a copy and npm make the same build."""
        for name, digest in self.sha256.items():
            if hashlib.sha256(files.get(name, b"")).hexdigest() != digest:
                raise WrongFileError(self, name, folder)
        return {name: files[name] for name in self.sha256}
