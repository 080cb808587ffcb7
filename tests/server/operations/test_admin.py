"""The `tables` commands, settings, metrics and logs."""

import json
import os
import subprocess

from processes import COMMAND
from programs import Program, play_out, refusal, two_friends
from servers import Server, run

from ageofciv import Game


def admin(server, *arguments, status=0):
    result = run("tables", *arguments, env={"AGEOFCIV_DATABASE": server.database}, input="")
    assert result.returncode == status, result.stderr
    return result.stderr if status else result.stdout


def test_list_export_roll_back_and_delete_while_a_server_runs(any_server):
    server = any_server
    ann, ben = two_friends(server)
    ann.play_turn()
    moves = ann.state["moves"]
    listed = {each["id"]: each for each in json.loads(admin(server, "list", "--json"))}
    assert (listed[ann.id]["players"], listed[ann.id]["moves"]) == (["Ann", "Ben"], len(moves))
    record = json.loads(admin(server, "export", ann.id[:8]))
    assert Game.from_record(record).view() == ann.state["view"]
    for link in (f"https://example.org/games/games/{ann.id}/replay?at=3", f"games/{ann.id}/"):
        assert json.loads(admin(server, "export", link)) == record
    with ben.socket() as feed:
        seen = feed.next()["version"]
        assert "must be less" in admin(server, "rollback", ann.id, "--to", 99, status=2)
        admin(server, "rollback", ann.state["url"], "--to", 1)
        assert feed.next()["moves"] == moves[:1]
        assert "409" in refusal(ann.try_move(version=seen))
        assert ann.notices() == ["rolled_back"]
        assert "--yes" in admin(server, "delete", ann.id, status=2)
        admin(server, "delete", ann.id, "--yes")
        assert feed.next()["code"] == "not_found"
    assert "No table" in admin(server, "export", ann.id, status=2)


def test_a_damaged_game_can_be_exported_rolled_back_and_finished(server):
    ann, ben = two_friends(server)
    ann.play_turn()
    kept = len(ann.state["moves"])
    server.sql(
        "update tables set moves = moves || :bad, revision = 99 where id = :id",
        bad="\ndance",
        id=ann.id,
    )
    assert ann.state["code"] == "damaged"
    assert json.loads(admin(server, "export", ann.id))["moves"][kept:] == ["dance"]
    admin(server, "rollback", ann.id, "--to", kept)
    assert play_out(ann, ben).game.is_over


def test_the_operator_reissues_the_hosts_own_seat(server):
    ann, _ = two_friends(server)
    assert "'Ann', 'Ben'" in admin(server, "reissue", ann.id, "Eve", status=2)
    path, secret = admin(server, "reissue", ann.id, "Ann").split()[-1].split("#")
    found = ann.friend()
    found.request("POST", f"/{path}", data={"secret": secret})
    assert [found.state["seats"][0][key] for key in ("is_yours", "is_host")] == [True, True]


def test_a_backup_of_a_running_server_restores_games_and_seats(server, tmp_path):
    ann, _ = two_friends(server)
    moves = ann.play()["moves"]
    admin(server, "backup", tmp_path / "games.db")
    assert "exists already" in admin(server, "backup", tmp_path / "games.db", status=2)
    with Server(tmp_path) as ann.server:
        assert ann.play()["moves"][:1] == moves


def test_logs_and_metrics_hold_no_secret_and_the_environment_sets_flags(
    tmp_path, postgres, monkeypatch
):
    monkeypatch.setenv("AGEOFCIV_LOG_LEVEL", "debug")
    monkeypatch.setenv("AGEOFCIV_LIMIT", "chat=1 tables=5")
    url = postgres.new_database().replace("tester@", "tester:hunter2@")
    with (tmp_path / "log").open("w") as log, Server(tmp_path, database=url, log=log) as server:
        ann, ben = two_friends(server)
        with ben.socket() as feed:
            feed.next()
            ann.play()
            ann.do("chat", text="a private word")
            assert "limit is 1 a minute" in refusal(ann.attempt("chat", text="again"))
            claim = ann.do("seats/1/reissue")["url"].partition("#")[2]
            metrics = ann.get("/metrics").text
        told = server.process.stdout.readline()
    for line in (
        "ageofciv_moves_total 1.0",
        "ageofciv_connections 1.0",
        "ageofciv_tables_in_memory 1.0",
    ):
        assert line in metrics
    written = (tmp_path / "log").read_text()
    assert f"Table {ann.id[:6]} was set" in written
    assert "postgresql://tester" in told
    secrets = (ann.id, ann.token, ann.key, claim, "hunter2", "private word")
    assert [secret for secret in secrets if secret in written + metrics + told] == []


def test_a_name_that_the_outputs_code_page_lacks_is_escaped(server):
    ann = Program(server, "花子🌸").create_table("me", "open")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "AGEOFCIV_DATABASE": server.database}
    plain, as_json = (
        subprocess.check_output([*COMMAND, "tables", "list", *flags], env=environment)
        for flags in ([], ["--json"])
    )
    assert rb"\u82b1\u5b50" in plain
    assert {each["id"]: each["players"][0] for each in json.loads(as_json)}[ann.id] == "花子🌸"
