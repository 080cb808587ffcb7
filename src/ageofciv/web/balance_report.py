"""The balance report as one file that needs no other."""

from pathlib import Path

from markupsafe import Markup

from ageofciv.lab.balance.changes import Changes
from ageofciv.lab.balance.findings import Findings
from ageofciv.text.language import Language
from ageofciv.web.rendering import render
from ageofciv.web.views.balance import Report

_STYLES = Path(__file__).parent / "static" / "css"


def report_html(findings: Findings, changes: Changes | None, language: Language) -> str:
    sheets = [(_STYLES / name).read_text("utf-8") for name in ("colours.css", "balance.css")]
    report = Report(findings, changes, language)
    return render("balance/report.html", language, report=report, style=Markup("".join(sheets)))
