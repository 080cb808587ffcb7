"""Every feature whose library is missing names its extra in the same words."""

import pickle
import sys

import pytest
from servers import run

from ageofciv.extras import MissingExtra


def advice(extra):
    return f"this needs the extra {extra}: pip install '.[{extra}]' in a clone"


@pytest.mark.parametrize(
    ("command", "module", "extra"),
    [
        ("pack export built-in new.xlsx", "openpyxl", "workshop"),
        ("pack check old.xlsx", "ageofciv.importing.sheets.xlsx_files", "workshop"),
        ("arena easy easy --scheduler inproc://none", "distributed", "dask"),
    ],
)
def test_a_command_is_refused(tmp_path, monkeypatch, command, module, extra):
    assert run("pack", "new", "old.xlsx", cwd=tmp_path).returncode == 0
    monkeypatch.setitem(sys.modules, module, None)
    result = run(*command.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert advice(extra) in result.stderr


def test_the_lab_writes_all_but_parquet(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ageofciv.lab.balance.parquet", None)
    result = run("balance", "--out", tmp_path, "--games", 2, "--bot", "random", "--jobs", 1)
    assert advice("parquet") in result.stderr
    assert {path.suffix for path in tmp_path.iterdir()} == {".csv", ".html", ".jsonl"}


def test_the_error_survives_the_way_back_from_a_worker():
    assert str(pickle.loads(pickle.dumps(MissingExtra("workshop")))) == advice("workshop")
