"""Whatever is wrong with an upload is told in the player's language, with no English left in it."""

import copy
import json
import random
import re

import pytest
from packs import blank_game, play
from servers import Client

from ageofciv.cards.faults import PackError
from ageofciv.importing.packs import import_upload
from ageofciv.text.language import ENGLISH, get_language
from ageofciv.web.file_jobs import InvalidRecord, fault_texts, read_record

JAPANESE = get_language("ja")
JUNK = [None, "謎", "", -1, 7, 10**9, 1.5, True, [], ["謎"], [1, 1], {}, {"謎": 1}, "謎" * 300]
MOVES = """rise, annex, place, buy, choose, use, option, rival, pick, slot, end c0, option 0, rival 謎,
place work.99, rise c00, rise 謎, pass, rest, place c0, annex c9, rise w0, skip, use c0, buy c0"""


def english_in(text):
    """Find two words in a row. A single word is a key or an id, and a quoted one is the file's."""
    text = re.sub("(書式に誤りがあります：[^：]*)：.*", r"\1", text)  # The file's own line follows.
    return re.findall(r"[A-Za-z']{2,} [A-Za-z]+", re.sub(r'"[^"]*"|choose none', "", text))


@pytest.fixture(scope="module")
def record():
    seat = {"name": "花", "bot": "easy", "out": "resigned", "out_at": 1, "stand_in_turns": 0}
    return play(blank_game(), "rise c0, place work, end").record() | {
        "seats": [seat | {"colour": 0}, {"colour": 1}],
        "stand_in_moves": [0],
        "inherited_moves": 0,
        "scoring": "club",
    }


def paths_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 1)):
            yield from paths_in(value[key], (*path, key))


def with_bad_values(record):
    rng = random.Random(0)
    for *steps, last in filter(None, paths_in(record)):
        for junk in [..., *(rng.sample(JUNK, 2) if steps[:1] == ["pack"] else JUNK)]:
            part = spoiled = copy.deepcopy(record)
            for step in steps:
                part = part[step]
            part[last] = junk
            if junk is ...:
                del part[last]
            yield spoiled
    yield from JUNK
    yield from (record | {"moves": [move.strip()]} for move in MOVES.split(","))
    yield record | {"expansions": ["innovation"], "options": {}, "optoins": {}}
    yield record | {"seats": record["seats"][:1] * 2}
    yield record | {"deal": record["deal"] | {"civs": ["c0"] * 20}}


def with_bad_syntax(text):
    rng = random.Random(0)
    for _ in range(300):
        at = rng.randrange(len(text))
        junk = rng.choice(["", "", *"\"'\\,:=[]{}\n\x01.@", "9" * 5000])
        yield text[:at] + junk + text[at + rng.choice([0, 1, 1, 3, len(text)]) :]


def faults_of(text, language, file):
    file.write_text(text, "utf-8")
    try:
        read_record(file, "me", language)
    except InvalidRecord as error:
        return error.args
    return ()


def test_each_fault_of_a_record_is_in_japanese(record, tmp_path):
    texts = [json.dumps(each, ensure_ascii=False) for each in with_bad_values(record)]
    texts += with_bad_syntax(json.dumps(record | {"pack": {}}, ensure_ascii=False, indent=1))
    told = {fault for text in texts for fault in faults_of(text, JAPANESE, tmp_path / "record")}
    assert len(told) > 400
    assert [fault for fault in told if english_in(fault)] == []
    assert english_in(*faults_of("[]", ENGLISH, tmp_path / "record"))


def test_each_fault_of_a_pack_file_is_in_japanese():
    toml = 'extends = "built-in"\nid = "a"\n[[civ]]\nid = "b"\nmain = [{shields = 1}]\n[[civ]]\n'
    files = [("a.toml", text.encode()) for text in with_bad_syntax(toml)]
    files += [("a.csv", b"id,name\n" + b"9" * 200_000)]
    files += [(f"a.{suffix}", b"PK\x03\x04" * 9) for suffix in ("xlsx", "zip", "json", "csv")]
    told = set()
    for name, raw in files:
        try:
            import_upload(raw, name, {})
        except PackError as error:
            told.update(fault_texts(error, JAPANESE))
    assert len(told) > 100
    assert [fault for fault in told if english_in(fault)] == []


def test_a_bad_request_is_refused_in_japanese(server):
    http = Client(server).http
    http.get("/")
    japanese = {"accept-language": "ja"}
    cut_short = japanese | {"content-type": "multipart/form-data"}
    for response in (
        http.post("/records", content=b"--", headers=cut_short),
        http.post("/records", files=[("file", ("a", b"1"))] * 2, headers=japanese),
        http.post("/api/v1/tables", json={"seats": 7}, headers=japanese),
    ):
        assert "解釈できません" in response.json()["error"]
        assert english_in(response.json()["error"]) == []
