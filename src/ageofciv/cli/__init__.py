"""This package is the `ageofciv` command. The commands are public, but these modules are internal."""

import io
import sys


def print_version() -> None:
    from importlib.metadata import version

    print(f"ageofciv {version('ageofciv')}")


def main() -> None:
    if sys.argv[1:] == ["--version"]:  # Importing Typer would double the wait.
        print_version()
        return
    # Redirected on Windows, output is in a code page that lacks most of the world's names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # This is imported late, because bot processes import this module too.
    from ageofciv.cli.app import app

    app(prog_name="ageofciv")
