"""Alerts, as a stand-in push service on loopback receives and decrypts them."""

import time
from email.utils import formatdate
from itertools import pairwise

import pytest
from programs import Program, refusal, two_friends
from servers import LONGEST_WAIT, Server, run, wait_for

from ageofciv.server.alerts.model.subscriptions import Subscription
from ageofciv.server.durations import DAY, HOUR
from ageofciv.server.keys import new_secret

QUICK = {
    "ageofciv.server.alerts.live.web_push.TIMEOUT_SECONDS": LONGEST_WAIT,
    "ageofciv.server.alerts.live.alerts.GRACE_SECONDS": 0,
    "ageofciv.server.alerts.live.alerts.FIRST_RETRY_SECONDS": 0.05,
    "ageofciv.server.services.TICK_SECONDS": 0.05,
}


@pytest.fixture
def quick_server(tmp_path, database, push_service):
    flags = "--push-service", push_service.origin
    with Server(tmp_path, *flags, database=database, patches=QUICK) as server:
        yield server


def alerted(server, push_service, *statuses, **terms):
    """Returns two friends, and the inbox of the second, whose turn has just begun."""
    ann, ben = two_friends(server, **terms)
    inbox = ben.subscribe(push_service)
    inbox.answers.extend((status, {}) for status in statuses)
    ann.play_turn()
    return ann, ben, inbox


def stopped(program):
    return program.get("/me/alerts").json()["stopped"]


def pending(server, program):
    query = "select count(*) from alerts where due_at is not null and table_id = :id"
    return server.sql(query, id=program.id)


def settled(server, program):
    """Wait until the table has had an alert, and none is left to send."""
    wait_for(lambda: server.sql("select 1 from alerts where table_id = :id", id=program.id))
    server.alert_until(lambda: not pending(server, program))


def test_each_kind_is_sent_once_in_the_players_language_by_two_servers(two_servers, push_service):
    one, two = two_servers
    ann, ben = two_friends(one, on=two, turn_seconds=DAY)
    inbox = ben.subscribe(push_service, "ja")
    ann.play_turn()
    one.alert_until(lambda: inbox.messages)
    one.age_turn(ann.id, 19 * HOUR)
    one.alert_until(lambda: len(inbox.messages) > 1)
    ann.do("resign")
    one.alert_until(lambda: len(inbox.messages) > 2)
    again = ann.do("rematch")["id"]
    one.alert_until(lambda: len(inbox.messages) > 3)
    settled(one, ann)

    assert [(each["title"], each["body"]) for each in inbox.messages] == [
        ("あなたの手番", "Annとの対戦、第1ラウンドです。残り時間は24時間です。"),
        ("持ち時間が残りわずかです", "Annとの対戦、第1ラウンドです。残り時間は5時間です。"),
        ("ゲーム終了", "投了によりBenの勝利"),
        ("再戦に誘われています", "Annともう一度遊びましょう。"),
    ]
    assert [each["path"] for each in inbox.messages] == [*[f"games/{ann.id}"] * 3, f"games/{again}"]
    assert {each["key"] for each in inbox.messages} == {ann.get("/me/alerts").json()["key"]}
    assert inbox.broken_rules == []
    assert [each["title"] for each in inbox.waiting] == ["ゲーム終了", "再戦に誘われています"]
    assert inbox.messages[1]["ttl"] == pytest.approx(5 * HOUR, abs=600)


def test_a_page_in_sight_on_any_server_stops_the_alert_but_a_hidden_one_does_not(
    two_servers, push_service
):
    ann, ben = two_friends(two_servers[0], on=two_servers[1], turn_seconds=DAY)
    anns, bens = ann.subscribe(push_service), ben.subscribe(push_service)
    with ben.socket("/games") as page, ann.socket("/games"):
        ann.play_turn()
        page.socket.send("looking")
        dropped = "select 1 from alerts where device = :key and due_at is null"
        wait_for(lambda: two_servers[0].sql(dropped, key=ben.key))
        ben.play_turn()
        ben.play_turn()  # the last of one round starts the next
        two_servers[0].alert_until(lambda: anns.messages)
    assert (anns.titles, bens.attempts) == (["Your turn"], [])


def test_a_hanging_service_delays_no_move_and_a_turn_that_was_played_is_not_told(
    server, push_service
):
    ann, ben = two_friends(server, turn_seconds=DAY)
    anns, bens = ann.subscribe(push_service), ben.subscribe(push_service)
    bens.is_answering.clear()
    ann.play_turn()
    server.alert_until(lambda: bens.attempts)
    ben.play_turn()
    wait_for(lambda: pending(server, ann))  # for his second turn in a row
    ben.play_turn()
    server.alert_until(lambda: anns.messages)
    assert bens.messages == []
    bens.is_answering.set()
    settled(server, ann)
    assert len(bens.attempts) == 1


def test_retry_after_is_honoured_and_a_subscription_that_is_gone_is_marked(server, push_service):
    elsewhere, later = push_service.new_inbox(), formatdate(time.time() + HOUR, usegmt=True)
    answers = {
        "busy": (429, {"Retry-After": "3"}),
        "down": (503, {"Retry-After": later}),
        "gone": (410, {}),
        "moved": (307, {"Location": elsewhere.endpoint}),
    }
    players, inboxes = {}, {}
    for name, answer in answers.items():
        ann, players[name] = two_friends(server)
        inboxes[name] = players[name].subscribe(push_service)
        inboxes[name].answers.append(answer)
        ann.play_turn()
    server.alert_until(lambda: inboxes["busy"].messages)
    first, second = inboxes["busy"].attempts
    assert second - first >= 3
    server.alert_until(lambda: all(each.attempts for each in inboxes.values()))
    wait_for(lambda: players["gone"].get("/me/alerts").json()["stopped"] == "gone")
    query = "select paused_until from subscriptions where device = :key"
    paused_until = wait_for(lambda: server.sql(query, key=players["down"].key))
    assert paused_until == pytest.approx(time.time() + HOUR, abs=600)
    assert [len(inboxes[name].attempts) for name in ("down", "gone", "moved")] == [1, 1, 1]
    assert elsewhere.attempts == []


def test_an_alert_outlasts_a_crash_and_an_unlisted_service_gets_nothing(tmp_path, push_service):
    from push_service import PushService

    patches = {"ageofciv.server.alerts.live.alerts.GRACE_SECONDS": HOUR}
    with PushService() as other:
        flags = ["--push-service", push_service.origin]
        with Server(tmp_path, *flags, "--push-service", other.origin, patches=patches) as server:
            tables = [two_friends(server), two_friends(server)]
            kept, unlisted = tables[0][1].subscribe(push_service), tables[1][1].subscribe(other)
            for ann, _ in tables:
                ann.play_turn()
            server.kill()
            server.sql("delete from alerts")  # as if it had died before it found them
        with Server(tmp_path, *flags, patches=dict.fromkeys(patches, 0)) as server:
            wait_for(lambda: kept.messages)
            settled(server, tables[1][0])
    assert (kept.titles, unlisted.attempts) == (["Your turn"], [])


def test_a_subscription_with_an_unlisted_address_or_bad_keys_is_not_stored(server, push_service):
    ann, good = Program(server), push_service.new_inbox().subscription
    own_port = good | {"endpoint": f"{server.url}/healthz"}
    bad_keys = good | {"keys": good["keys"] | {"p256dh": "A" * 87}}
    refusals = [refusal(ann.request("POST", "/me/alerts", json=b)) for b in (own_port, bad_keys)]
    assert "is not one that this server sends to" in refusals[0]
    assert "keys are not valid" in refusals[1]
    assert ann.get("/me/alerts").json()["endpoint"] is None


def test_a_busy_service_is_tried_ever_more_slowly_with_one_token(quick_server, push_service):
    ann, ben = two_friends(quick_server)
    inbox = ben.subscribe(push_service)
    inbox.answers.extend((status, {}) for status in (406, 429, 500, 502, 503, 504))
    inbox.is_taking.clear()  # so that it is still busy whenever the test asks
    ann.play_turn()
    _, _, other = alerted(quick_server, push_service)
    wait_for(lambda: stopped(ben) == "busy")
    inbox.is_taking.set()
    wait_for(lambda: inbox.messages and other.messages and not stopped(ben))
    gaps = [later - earlier for earlier, later in pairwise(inbox.attempts)]
    assert [gap >= 0.05 * 2**n for n, gap in enumerate(gaps)] == [True] * 6
    assert inbox.messages[0]["token"] == other.messages[0]["token"]
    assert inbox.messages[0]["topic"] != other.messages[0]["topic"]


def test_only_a_lasting_failure_stops_a_subscription_until_it_works_again(
    quick_server, push_service
):
    server = quick_server
    scripts = [[403, 403], [403] * 3, [401] * 3, [400] * 3, [404], [410]]
    tables = [alerted(server, push_service, *script) for script in scripts]
    for ann, _, _ in tables:
        settled(server, ann)
    assert [stopped(ben) for _, ben, _ in tables] == [None, *["refused"] * 3, "gone", "gone"]
    assert [len(inbox.attempts) for *_, inbox in tables] == [3, 3, 3, 3, 1, 1]

    renewed = tables[-1][1].subscribe(push_service)
    for ann, _, _ in tables[::-1]:
        ann.do("resign")
    wait_for(
        lambda: renewed.messages and all("The game is over" in t[2].titles for t in tables[:4])
    )
    wait_for(lambda: [stopped(ben) for _, ben, _ in tables] == [*[None] * 4, "gone", None])
    assert len(tables[4][2].attempts) == 1


def test_an_alert_that_a_kill_cuts_off_is_sent_again(quick_server, push_service):
    ann, ben = two_friends(quick_server)
    inbox = ben.subscribe(push_service)
    inbox.is_answering.clear()
    ann.play_turn()
    wait_for(lambda: inbox.attempts)
    quick_server.kill()
    inbox.answers.append((500, {}))  # the service had not taken it
    inbox.is_answering.set()
    wait_for(lambda: not inbox.answers)
    quick_server.sql("update alerts set due_at = due_at - :lease", lease=2 * LONGEST_WAIT)
    quick_server.start()
    settled(quick_server, ann)
    assert inbox.titles == ["Your turn"]


@pytest.mark.parametrize(("broken", "leases"), [("alerts.message_of", 2), ("web_push._topic", 3)])
def test_an_alert_that_keeps_raising_an_exception_is_given_up(
    tmp_path, push_service, broken, leases
):
    live = "ageofciv.server.alerts.live"
    patches = QUICK | {f"{live}.alerts.LEASE_SECONDS": 0, f"{live}.{broken}": None}
    with Server(tmp_path, "--push-service", push_service.origin, patches=patches) as server:
        _, _, inbox = alerted(server, push_service)
        wait_for(lambda: server.sql("select count(*) from alerts where due_at is null"))
        assert (server.sql("select tries from alerts"), inbox.attempts) == (leases, [])


def test_a_reminder_is_looked_at_once_even_if_nobody_wants_it(quick_server):
    ann, _ = two_friends(quick_server, turn_seconds=DAY)
    query = f"select deadline - remind_at from tables where id = '{ann.id}'"
    assert quick_server.sql(query) == pytest.approx(6 * HOUR)
    quick_server.age_turn(ann.id, 19 * HOUR)
    wait_for(lambda: quick_server.sql(query) is None)
    ann.play_turn()
    assert quick_server.sql(query) == pytest.approx(6 * HOUR)


def test_the_operators_contact_goes_to_the_service(tmp_path, push_service):
    assert "public host name" in run("serve", "--push-contact", "me@localhost").stderr
    flags = "--push-service", push_service.origin, "--push-contact", "ann@example.org"
    with Server(tmp_path, *flags, patches=QUICK) as server:
        inbox = alerted(server, push_service)[2]
        assert wait_for(lambda: inbox.messages)[0]["claims"]["sub"] == "mailto:ann@example.org"


def test_the_stand_in_refuses_a_local_contact_and_a_token_for_each_message():
    from push_service import PushService

    from ageofciv.server.alerts.live.web_push import Sender

    contacts = ["http://127.0.0.1:8000", "mailto:a@nas.local", *["https://example.org"] * 2]
    with PushService() as service:
        inbox, key = service.new_inbox(), new_secret()
        address = Subscription(inbox.endpoint, **inbox.subscription["keys"], language="en")
        for contact in contacts:
            Sender(key, contact).send(address, {"path": "games/a"}, 60)
    assert inbox.broken_rules == ["sub", "sub", "a new token within an hour"]
    assert len(inbox.messages) == 1
