import subprocess
import sys

import requests
from sanic import Sanic

from rasa_sdk_plugins import desk
from xiaoda.replies.suggester import Suggester

_ROUTES_OF_A_SERVER = """
import sys, sanic, rasa_sdk_plugins
{before}
rasa_sdk_plugins.attach_sanic_app_extensions(app := sanic.Sanic("actions"))
print(len(app.router.routes), "xiaoda" in sys.modules)
"""


def test_the_console_searches_and_suggests_through_the_action_server(
    small_shop, loopback, open_office, monkeypatch
):
    def action_server():
        app = Sanic("actions")
        app.blueprint(desk.blueprint(small_shop))
        return app

    server = loopback(action_server)
    for route in ("faq", "suggestions"):
        for token, status in {"": 401, "wrong": 401, small_shop.api_token: 400}.items():
            headers, url = {"Authorization": f"Bearer {token}"}, f"{server.url}/desk/{route}"
            assert requests.post(url, json={}, headers=headers).status_code == status

    office = open_office(server.url, api_token=small_shop.api_token)
    wang, entry = office.client("wang"), small_shop.faq.entries()[0]
    found = wang.post("/api/faq/search", text=entry.question).json()["entries"]
    assert found[0]["answer"] == small_shop.settings.fill(entry.answer)

    handoff = office.hand_off("web:a", "包邮吗")
    path = f"/api/cards/H{handoff}/suggestions"
    assert wang.get(path).json() == {"suggestions": []}
    office.say("web:a", "转人工")
    office.queue.claim(handoff, office.ids["wang"])
    office.queue.reply(handoff, office.ids["wang"], "寄到哪里？", "k")
    office.say("web:a", "新疆")
    monkeypatch.setattr(Suggester, "suggest", lambda _, context: context)
    assert wang.get(path).json()["suggestions"] == ["包邮吗", "寄到哪里？", "新疆"]

    server.stop()
    assert wang.get(path).status_code == 503


def test_only_an_assistants_action_server_gets_the_routes(home):
    def routes(before):
        script = _ROUTES_OF_A_SERVER.format(before=before)
        return subprocess.check_output([sys.executable, "-c", script], cwd=home.root).split()

    assert routes("") == [b"0", b"False"]
    assert not (home.root / "var").exists()
    assert routes("import xiaoda.assistant as a; a.current_assistant()") == [b"2", b"True"]
