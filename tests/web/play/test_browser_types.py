import browser_types


def test_the_browsers_types_are_those_that_the_server_sends():
    assert browser_types.FILE.read_text() == browser_types.declarations(), (
        "Run scripts/browser_types.py"
    )
