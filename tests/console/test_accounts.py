import pytest
from typer.testing import CliRunner

from xiaoda.cli.app import app
from xiaoda.desk.accounts import Accounts
from xiaoda.errors import XiaodaError


@pytest.fixture
def command(office, monkeypatch):
    monkeypatch.setattr("xiaoda.assistant.current_assistant", lambda: office.assistant)

    def command(*words, **options):
        run = CliRunner().invoke(app, ["accounts", *words], catch_exceptions=False, **options)
        return run.stdout

    return command


def test_the_first_admin_is_made_once(database):
    accounts = Accounts(database)
    password = accounts.add_first_admin()
    assert accounts.verified("admin", password).role == "admin"
    assert accounts.add_first_admin() is None


def test_commands_add_reset_and_disable_an_account(office, command):
    password, client = command("add", "Li", "--name", "小李").split()[-1], office.stranger()
    assert client.log_in("li", password).ok

    new = command("reset", "li").split()[-1]
    assert client.get("/api/canned").status_code == 401
    assert not client.log_in("li", password).ok
    assert client.log_in("li", new).ok

    assert "script" not in command("reset", "li", "--password-stdin", input="from a script\n")
    command("disable", "li")
    assert command("list").splitlines()[-1].split() == ["li", "agent", "disabled", "小李"]
    command("enable", "li")
    assert client.log_in("li", "from a script").ok


def test_commands_name_the_fault(command):
    for words, fault in [
        (["add", "wang"], "is taken"),
        (["add", "小李"], "cannot be a login"),
        (["add", "li", "--password-stdin"], "10 to 200"),
        (["reset", "nobody"], "xiaoda accounts list"),
        (["disable", "admin"], "only admin"),
    ]:
        with pytest.raises(XiaodaError, match=fault):
            command(*words)


def test_the_last_admin_stays_one(office):
    admin, ids = office.client("admin"), office.ids

    def make(login, role):
        return admin.call("PUT", f"/api/accounts/{ids[login]}", {"name": login, "role": role})

    assert "至少" in make("admin", "agent").json()["error"]
    assert make("wang", "admin").ok and make("admin", "agent").ok
    assert admin.get("/api/accounts").status_code == 403
