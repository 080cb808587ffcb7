import re

from packs import ROOT

import ageofciv


def test_the_readmes_example_runs(capsys):
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    names = {}
    exec(example, names)
    assert len(example.splitlines()) <= 10
    assert names["game"].is_over
    assert str(names["game"].view()["winners"]) in capsys.readouterr().out


def test_the_research_examples_print_the_same_each_time(capsys):
    page, printed = (ROOT / "docs" / "research.md").read_text("utf-8"), []
    for _ in range(2):
        for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
            exec(example, {})
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert printed[0].count("\n") >= 4


def test_no_cards_id_is_in_the_source():
    ids = "|".join(ageofciv.load_pack().numbers)
    sources = [
        *(ROOT / "src").rglob("*.py"),
        *(ROOT / "src").rglob("js/**/*.js"),
        *(ROOT / "src").rglob("*.html"),
    ]
    assert {"game.js", "table.py", "club.html"} <= {path.name for path in sources}
    for path in sources:
        assert re.findall(rf"""["'`]({ids})["'`]""", path.read_text("utf-8")) == [], path


def test_the_manual_lists_the_public_names():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    members = [name for name in dir(ageofciv.Game) if not name.startswith("_")]
    assert "play" in members
    assert [
        name for name in ageofciv.__all__ + members if not re.search(rf"`[\w.]*\b{name}\b", manual)
    ] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_links_between_documents_lead_to_a_page_and_a_heading():
    links = [
        (page.parent / path if path else page, anchor)
        for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    ]
    assert any(anchor for _, anchor in links)
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path, a) for path, a in links if a and a not in anchors(path)] == []


def test_the_manual_defines_each_rule_that_the_code_cites():
    defined = re.findall(r"\*\*([A-Z]\d+)\b", (ROOT / "docs" / "rules.md").read_text("utf-8"))
    text = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    letters = "".join({number[0] for number in defined})
    cited = set(re.findall(rf"\b[{letters}]\d\d?\b", text))
    assert {"S1", "T7"} <= cited <= set(defined)
