"""What is installed on each platform, and the build that joins the engine's modules."""

import runpy
import shutil
import tomllib
from contextlib import chdir

import pytest
from packaging.requirements import Requirement
from packs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.mark.parametrize(
    ("system", "machine", "left_out"),
    [
        ("linux", "x86_64", ""),
        ("linux", "aarch64", ""),
        ("darwin", "arm64", ""),
        ("darwin", "x86_64", ""),
        ("win32", "AMD64", "uvloop"),
        ("win32", "ARM64", "psycopg uvloop"),
        ("win32", "x86", "psycopg uvloop"),
        ("linux", "armv7l", "psycopg uvloop"),
    ],
)
def test_a_library_is_left_out_only_where_it_has_no_wheel(system, machine, left_out):
    platform = {"sys_platform": system, "platform_machine": machine}
    needs = [Requirement(each) for each in PROJECT["dependencies"]]
    absent = [each.name for each in needs if each.marker and not each.marker.evaluate(platform)]
    assert absent == left_out.split()
    assert any(each.name == "psycopg" and not each.marker for each in needs)  # without libpq


def test_the_build_refuses_a_name_that_two_modules_define(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=shutil.ignore_patterns("web", "*.so"))
    with (tmp_path / "src/ageofciv/engine/turn.py").open("a") as file:
        file.write("MAX_SECTION: Final = 7\n")
    with chdir(tmp_path), pytest.raises(SystemExit, match=r"MAX_SECTION, and so does constants.py"):
        runpy.run_path(ROOT / "setup.py")["join_sources"](tmp_path)
