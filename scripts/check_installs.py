"""Proves that a built wheel and a git URL each install a working app, away from the checkout."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from harness.server import Server  # noqa: E402
from harness.site import SUB_FOLDER, FileServer, Profile  # noqa: E402
from harness.tour import every_page  # noqa: E402


def programs_in(folder: Path) -> Path:
    return folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")


def check(requirement: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = programs_in(folder)
    subprocess.run([programs / "pip", "install", "-q", requirement], check=True, cwd=folder)
    with Server(folder / "jazz.db", command=[str(programs / "scorekeeper")], cwd=folder) as server:
        pages = every_page(server)
        for path in pages.values():
            server.fetch(path)
        files = [file for file in (ROOT / "static").rglob("*") if file.is_file()]
        for file in files:
            if (
                server.fetch(f"/static/any/{file.relative_to(ROOT / 'static').as_posix()}")
                != file.read_bytes()
            ):
                sys.exit(f"{requirement}: {file.name} is not served as it is in the checkout.")
        if "Regler" not in server.fetch("/rules", {"Accept-Language": "nb"}).decode():
            sys.exit(f"{requirement}: the Norwegian catalogue is missing.")
    print(f"{requirement}: {len(pages)} pages, {len(files)} static files and Norwegian served.")


def check_site(folder: Path) -> None:
    """The phone edition that the installed app builds must start, and score a hand."""
    command = [programs_in(folder) / "scorekeeper", "site", folder / "www" / SUB_FOLDER]
    subprocess.run(command, check=True, cwd=folder)
    with (
        sync_playwright() as playwright,
        FileServer(folder / "www") as files,
        Profile(playwright, folder / "profile", files.url) as profile,
    ):
        tab = profile.tab(locale="nb-NO")
        tab.open(f"/matches/{tab.new_match({'points': [60, 52, 40]})}")
        tab.sees("Før giv 2")
    print("Its phone edition started, and scored a hand.")


with tempfile.TemporaryDirectory() as temporary:
    work = Path(temporary)
    subprocess.run([sys.executable, "-m", "build", "-q", "--outdir", work, ROOT], check=True)
    for name, requirement in (("wheel", next(work.glob("*.whl"))), ("git", f"git+{ROOT.as_uri()}")):
        (work / name).mkdir()
        check(str(requirement), work / name)
    check_site(work / "wheel")
