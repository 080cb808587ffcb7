from packs import ROOT

LIMIT = 120


def test_no_line_of_javascript_or_of_a_template_is_too_long():
    """Biome does not break the markup inside a template literal, and nothing formats Jinja."""
    source = ROOT / "src"
    paths = [*source.rglob("static/js/**/*.js"), *source.rglob("*.html")]
    assert {"site.js", "frame.js", "base.html", "chart.html"} <= {path.name for path in paths}
    too_long = [
        f"{path.relative_to(source)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > LIMIT
    ]
    assert too_long == []
