import re
from string import Formatter

from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po
from packs import ROOT

from ageofciv.text.language import LOCALES, script_messages


def messages(path):
    with path.open("rb") as file:
        return {message.id: message for message in read_po(file) if message.id}


def fields(texts):
    texts = [texts] if isinstance(texts, str) else texts
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


def test_the_catalogue_has_each_message_of_the_source_in_japanese(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "contributing.md").read_text("utf-8").replace("\\\n", "")
    command = re.search("pybabel extract .*", manual)[0]
    monkeypatch.chdir(ROOT)
    CommandLineInterface().run([*command.split(), "-o", str(tmp_path / "messages.pot")])
    catalogue = messages(LOCALES / "ja.po")
    assert catalogue.keys() == messages(tmp_path / "messages.pot").keys()
    for key, message in catalogue.items():
        assert all(message.string if message.pluralizable else [message.string]), key
        assert not message.fuzzy, key
        assert fields(message.string) == fields(key), key


def test_the_page_is_sent_each_message_of_its_scripts():
    scripts = (ROOT / "src/ageofciv/web/static/js").rglob("*.js")
    used = {
        "".join(re.findall('"([^"]+)"', parts))  # A long message is a sum of strings.
        for script in scripts
        for parts in re.findall(r'\b_\(((?:\s*"[^"]+"(?: \+)?)+)', script.read_text("utf-8"))
    }
    assert len(used) > 200
    assert script_messages("ja").keys() == used


def test_no_template_puts_its_own_colon_after_a_message():
    """Japanese has another colon, so it belongs in the message."""
    colon = re.compile(r'_\("[^"]+"\) \}\}:')
    templates = list((ROOT / "src").rglob("*.html"))
    assert len(templates) > 50
    assert [path.name for path in templates if colon.search(path.read_text("utf-8"))] == []
