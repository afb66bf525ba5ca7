"""`scorekeeper site`. The browser tests run what it builds."""

import gzip
import hashlib
import io
import json
import lzma
import os
import re
import shutil
import tomllib
import zipfile

import pytest
from PIL import Image

from harness.server import ROOT
from scorekeeper.hosts.browser import npm, packing


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No npm was found.")
    modules = tmp_path_factory.mktemp("node_modules")
    for package in (npm.PYODIDE, npm.QR_READER):
        (modules / package.name).mkdir()
        for name, content in package.fetch().items():
            (modules / package.name / name).write_bytes(content)
    return modules / "pyodide"


def test_a_site_lists_its_files_carries_its_licences_and_names_no_other_host(run, copy, tmp_path):
    assert run("site", tmp_path, "--runtime", copy).exit_code == 0
    listing = json.loads((tmp_path / "build.json").read_text())
    for name, facts in listing["files"].items():
        assert hashlib.sha256((tmp_path / name).read_bytes()).hexdigest() == facts["sha256"]
    later = [name.split("/")[-1] for name, facts in listing["files"].items() if "later" in facts]
    assert later == ["finder.bin", "reader.bin", "sample.jpg"]
    licences = (tmp_path / "licences.txt").read_text("utf-8").lower()
    for name in ("pyodide", "python", "flask", "sqlite-utils", "openpyxl", "openskill", "segno"):
        assert re.search(f"==== {name}( [0-9.]+)? ====", licences), name
    assert "==== static/vendor/qr/license-mit ====" in licences
    assert not re.search('(src|href)="(/|http)', (tmp_path / "index.html").read_text("utf-8"))
    zipped = lzma.decompress(next(tmp_path.rglob("zipped.bin")).read_bytes())
    packages = {name.split("/")[0] for name in zipfile.ZipFile(io.BytesIO(zipped)).namelist()}
    assert {"openpyxl", "defusedxml", "openskill", "segno"} <= packages
    assert not packages & {"waitress", "pip", "unittest"}


def test_a_site_is_compiled_weighs_under_8_mb_and_has_the_icons_that_android_wants(
    run, copy, tmp_path
):
    run("site", tmp_path, "--runtime", copy)
    files = [each for each in tmp_path.rglob("*") if each.is_file()]
    assert sum(len(gzip.compress(each.read_bytes(), 6)) for each in files) < 8_000_000
    app = lzma.decompress(next(tmp_path.rglob("unpacked.bin")).read_bytes())
    assert "scorekeeper/jazz/scoring.pyc" in zipfile.ZipFile(io.BytesIO(app)).namelist()
    icons = json.loads((tmp_path / "manifest.webmanifest").read_text())["icons"][:3]
    found = [(Image.open(tmp_path / each["src"]).width, each.get("purpose")) for each in icons]
    assert found == [(192, None), (512, None), (512, "maskable")]


def test_every_dependency_goes_to_the_phone_but_the_servers_own():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    packed = {library.name.lower() for library in packing.libraries()}
    assert declared - packed == {"ifaddr", "platformdirs", "waitress"}


@pytest.mark.long
def test_npm_and_a_copy_give_the_same_build_and_an_older_one_is_cleared(run, copy, tmp_path):
    run("site", tmp_path)
    [first] = (tmp_path / "builds").iterdir()
    first.rename(first.with_name("older"))
    (tmp_path / "CNAME").write_text("jazz.example")
    assert run("site", tmp_path, "--runtime", copy).exit_code == 0
    assert list((tmp_path / "builds").iterdir()) == [first]
    assert (tmp_path / "CNAME").exists()


@pytest.mark.parametrize(("package", "file"), [("pyodide", "pyodide.mjs"), ("qr", "decode.js")])
def test_another_version_is_refused_and_nothing_is_written(run, copy, tmp_path, package, file):
    other = shutil.copytree(copy.parent, tmp_path / "other")
    (other / package / file).write_text("// another")
    result = run("site", tmp_path / "site", "--runtime", other / "pyodide")
    assert (result.exit_code, (tmp_path / "site").exists()) == (1, False)
    assert f"is not {package}@" in result.output
    assert f"{file} is missing or has another hash" in result.output


@pytest.mark.long
def test_pyodide_alone_builds_a_site_with_no_camera_and_needs_no_npm(
    run, copy, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    alone = shutil.copytree(copy, tmp_path / "alone")
    result = run("site", tmp_path / "site", "--runtime", alone)
    assert result.exit_code == 0
    assert "first start will be slow" in result.output
    assert "will not offer to scan QR codes" in result.output
    assert "data-reads-qr" not in (tmp_path / "site/index.html").read_text("utf-8")


def test_a_folder_with_other_files_is_left_alone(run, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = run("site", tmp_path)
    assert (result.exit_code, (tmp_path / "index.html").read_text()) == (1, "mine")
    assert "holds other files" in result.output


def test_without_npm_it_says_what_to_install(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("site", tmp_path / "site")
    assert result.exit_code == 1
    assert "Install Node.js" in result.output


def test_the_page_may_call_its_relay_and_no_other_host(run, copy, tmp_path):
    def built(*relay):
        assert run("site", tmp_path, "--runtime", copy, *relay).exit_code == 0
        policy = re.search("connect-src (.*?);", (tmp_path / "index.html").read_text("utf-8"))[1]
        return policy, json.loads((tmp_path / "build.json").read_text())["id"]

    plain, with_relay = built(), built("--relay", "https://relay.test:8443/")
    assert (plain[0], with_relay[0]) == ("'self'", "'self' https://relay.test:8443/")
    assert plain[1] != with_relay[1]


@pytest.mark.parametrize(
    "relay", ["", "relay.test", "http://relay.test", "https://*.test", "https://a.test; img-src *"]
)
def test_a_relay_that_is_no_https_address_is_refused(run, tmp_path, relay):
    result = run("site", tmp_path, "--relay", relay)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "must be the https address" in result.output
