import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from xiaoda.console.throttle import TRIES, TRIES_AT_AN_ACCOUNT, TRIES_OF_AN_ADDRESS
from xiaoda.store.schema import accounts, sessions

PUBLIC = {("GET", "/login"), ("POST", "/api/login"), ("GET", "/health"), ("GET", "/static/1")}


def routes(office):
    """Every method of every route, with 1 for each of its parameters."""
    return [
        (method, "/" + re.sub("<.*?>", "1", route.path))
        for route in office.app.router.routes
        for method in route.methods
    ]


def is_for_admins(method, path):
    return "accounts" in path or ("canned" in path and (method, path) != ("GET", "/api/canned"))


def test_every_route_refuses_a_stranger_but_the_public_ones(office):
    stranger, guarded = office.stranger(), set(routes(office)) - PUBLIC
    assert len(guarded) > 25
    for method, path in guarded:
        answer = stranger.call(method, path, {})
        expected = (401, None) if path.startswith("/api/") else (302, "/login")
        assert (answer.status_code, answer.headers.get("Location")) == expected, (method, path)


def test_every_change_needs_its_own_sessions_csrf_token(office):
    admin, another = office.client("admin"), office.client("admin").http.headers["X-CSRF-Token"]
    for method, path in routes(office):
        for token in [None, "", "é", another] * (method != "GET"):
            answer = admin.call(method, path, {}, headers={"X-CSRF-Token": token})
            assert answer.status_code == 403, (method, path)
            assert "刷新" in answer.json()["error"]


def test_an_agent_is_refused_the_admins_routes_and_no_others(office):
    agent, admin = office.client("wang"), office.client("admin")
    ending = {"/api/logout", "/api/accounts/1/reset"}
    for method, path in sorted(routes(office), key=lambda route: (route[1] in ending, route[1])):
        with agent.call(method, path, {}, stream=True) as answer:
            assert (answer.status_code == 403) == is_for_admins(method, path), (method, path)
        if is_for_admins(method, path):
            assert admin.call(method, path, {}).status_code not in (401, 403, 500), (method, path)


def test_a_login_replaces_the_cookie_and_the_database_holds_no_secret(office):
    client = office.stranger()
    [before] = client.http.cookies.values()
    answer = client.log_in(" Wang ", office.password)
    cookies = answer.raw.headers.getlist("Set-Cookie")
    assert all("HttpOnly" in each and "SameSite=Lax" in each for each in cookies)
    assert not any("Secure" in each for each in cookies)
    assert before not in client.http.cookies.values()
    with office.database.reading() as connection:
        assert connection.scalar(select(sessions.c.digest)) not in client.http.cookies.values()
        assert connection.scalar(select(accounts.c.password_hash)).startswith("$argon2id$")

    behind_https = client.call(
        "GET", "/login", headers={"X-Forwarded-Proto": "https", "Cookie": ""}
    )
    assert "Secure" in behind_https.headers["Set-Cookie"]


def test_every_answer_forbids_foreign_and_inline_scripts(office):
    admin = office.client("admin")
    paths = {"/": 200, "/static/api.js": 200, "/api/canned": 200, "/nowhere": 404}
    paths |= {"/static/..%2Fapp.py": 404, f"/api/cards/H{'9' * 30}/transcript": 404}
    for path, status in paths.items():
        answer = admin.get(path)
        assert answer.status_code == status, path
        assert "script-src 'self';" in answer.headers["Content-Security-Policy"]
    assert admin.post(f"/api/handoffs/{'9' * 30}/claim").status_code == 404


def test_a_session_ends_by_logout_by_idleness_and_with_its_account(office):
    leaving, idle, disabled = map(office.client, ["wang", "admin", "zhao"])
    assert leaving.post("/api/presence").ok and office.queue.is_staffed()
    assert leaving.post("/api/logout").ok and not office.queue.is_staffed()
    with office.database.writing() as connection:
        idling = sessions.update().filter_by(account=office.ids["admin"])
        connection.execute(idling.values(expires_at=1))
    office.accounts.set_disabled(office.ids["zhao"], True)

    assert {each.get("/api/canned").status_code for each in (leaving, idle, disabled)} == {401}
    assert disabled.log_in("zhao", office.password).json() == {"error": "账号或密码不对。"}


def test_changing_ones_password_takes_the_old_one_and_logs_other_browsers_out(office):
    here, elsewhere = office.client("wang"), office.client("wang")
    assert "不对" in here.post("/api/password", old="wrong", new="a new password").json()["error"]
    assert "10" in here.post("/api/password", old=office.password, new="short").json()["error"]
    assert here.post("/api/password", old=office.password, new="a new password").ok
    assert here.post("/api/presence").ok
    assert elsewhere.post("/api/presence").status_code == 401
    assert elsewhere.log_in("wang", "a new password").ok


def test_a_guesser_is_stopped_and_staff_are_not(open_office):
    office = open_office(trusted_proxies=1)

    def at(address):
        return office.stranger(**{"X-Forwarded-For": f"10.9.9.9, {address}"})

    def guesses(client, logins):
        return [client.log_in(login, "guess").status_code for login in logins]

    assert guesses(at("192.0.2.1"), ["wang"] * (TRIES + 2)) == [400] * TRIES + [429] * 2
    assert at("192.0.2.1").log_in("wang", office.password).status_code == 429
    for _ in range(TRIES + 1):
        known = at("192.0.2.2")
        assert known.log_in("wang", office.password).ok

    logins = [f"nobody{number}" for number in range(TRIES_OF_AN_ADDRESS + 5)]
    assert guesses(at("2001:db8::1"), logins)[-1] == 429
    assert guesses(at("2001:db8::2"), ["zhao"]) == [429]

    crowd = [guesses(at(f"198.51.100.{n}"), ["wang"]) for n in range(TRIES_AT_AN_ACCOUNT)]
    assert [429] in crowd
    assert known.log_in("wang", office.password).ok


def test_with_no_trusted_proxy_a_forwarded_address_is_not_believed(office):
    for number in range(TRIES + 1):
        answer = office.stranger(**{"X-Forwarded-For": f"192.0.2.{number}"}).log_in("wang", "x")
    assert answer.status_code == 429


_TEXTS = st.text(st.characters(exclude_categories=()), max_size=8)
_FIELDS = st.sampled_from(["text", "key", "picture", "to", "title", "login", "name", "role"])
_VALUES = _TEXTS | st.integers() | st.none() | st.floats(-1e300, 1e300) | st.lists(_TEXTS)


def test_no_body_breaks_a_route(office):
    admin, handoff = office.client("admin"), office.hand_off("web:a")
    office.queue.claim(handoff, office.ids["admin"])
    paths = [f"/api/handoffs/{handoff}/{verb}" for verb in ("replies", "transfer", "pictures")]
    paths += [f"/api/cards/H{handoff}/notes", "/api/canned", "/api/accounts", "/api/login"]

    @settings(max_examples=80, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(paths), st.dictionaries(_FIELDS, _VALUES, max_size=3) | _VALUES)
    def check(path, body):
        assert admin.call("POST", path, body).status_code < 500

    check()
    for raw in (b"\xff", b"[" * 5000, b""):
        assert admin.call("POST", "/api/canned", data=raw).status_code == 400
    assert admin.post(f"/api/cards/H{handoff}/notes", text="半个\ud83d").json()["text"] == "半个"
