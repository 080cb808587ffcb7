"""The `ageofciv` command. The commands are public; these modules are internal."""


def main() -> None:
    # Imported late, because bot processes import this module too.
    from ageofciv.cli.app import app

    app(prog_name="ageofciv")
