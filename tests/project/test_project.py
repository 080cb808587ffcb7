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


def test_no_cards_id_is_in_the_source():
    ids = "|".join(ageofciv.load_pack().numbers)
    sources = [
        *(ROOT / "src").rglob("*.py"),
        *(ROOT / "src").rglob("js/*.js"),
        *(ROOT / "src").rglob("*.html"),
    ]
    assert len(sources) > 50
    for path in sources:
        assert re.findall(rf"""["'`]({ids})["'`]""", path.read_text("utf-8")) == [], path


def test_the_manual_lists_the_public_names():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    members = [name for name in vars(ageofciv.Game) if not name.startswith("_")]
    assert [
        name for name in ageofciv.__all__ + members if not re.search(rf"`[\w.]*\b{name}\b", manual)
    ] == []


def test_links_between_documents_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (p, link)
        for p in pages
        for link in re.findall(r"\]\((?!http)([^)#]+)", p.read_text("utf-8"))
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
