"""An earlier release, from this repository's history."""

import io
import subprocess
import zipfile

from .server import ROOT

RELEASE_2 = "888f50f"


def check_out(commit, folder):
    """Whether the history has it."""
    found = subprocess.run(
        ["git", "archive", "--format=zip", commit], cwd=ROOT, capture_output=True
    )
    if not found.returncode:
        zipfile.ZipFile(io.BytesIO(found.stdout)).extractall(folder)
    return not found.returncode
