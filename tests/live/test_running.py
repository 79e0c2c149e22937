import signal

import psutil
import pytest


def test_a_second_start_trains_nothing_prints_no_noise_and_stays_on_loopback(running):
    log = running.log.read_text().lower()
    assert not [word for word in ("training", "tensorflow", "warning", "telemetry") if word in log]
    sockets = [each for server in running.servers().values() for each in server.net_connections()]
    assert sorted(tuple(each.laddr) for each in sockets if each.status == "LISTEN") == [
        ("127.0.0.1", running.address.port),
        ("127.0.0.1", running.address.port + 1),
        ("127.0.0.1", running.address.port + 50),
    ]


def test_a_dead_action_server_means_an_apology_and_ill_health_until_it_is_restarted(running):
    running.servers()["rasa_sdk"].kill()
    health = running.request("GET", "/health", headers={})
    assert (health.status_code, health.json()["actions"]) == (503, False)
    assert running.customer()("绿茶怎么保存")[0]["trace"]["source"] == "error"
    running.wait_for(lambda: running.request("GET", "/health").ok)
    assert running.customer()("绿茶怎么保存")[0]["trace"]["source"] == "faq"


def test_a_form_and_an_alarm_outlive_a_dead_rasa_server(running):
    say = running.customer()
    say("3秒后提醒我关火")
    say("再定个明天的闹钟")
    running.servers()["rasa"].kill()
    running.wait_for(lambda: running.request("GET", "/health").ok)
    ring, done = say("上午九点")
    assert (ring["trace"]["source"], done["trace"]["status"]) == ("alarm", "done")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_all_servers(shop, ending):
    with shop.serve() as running:
        servers = list(running.servers().values())
        running.process.send_signal(ending)
        assert running.process.wait(30) == 0
    assert len(servers) == 3
    assert psutil.wait_procs(servers, timeout=5)[1] == []
    assert "Traceback" not in running.log.read_text()
