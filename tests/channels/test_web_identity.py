"""Who a visitor is taken for, and where they are taken to be."""

import hmac
import re
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sanic.compat import Header

from xiaoda.channels.web.callers import address_of
from xiaoda.channels.web.events import checked_message_id
from xiaoda.channels.web.identity import LOGIN_UNPROVEN, Identities
from xiaoda.errors import RefusedError
from xiaoda.store.database import Database

ANY_TEXT = st.text(st.characters() | st.sampled_from(":.0a\ud800"))
ANY_JSON = st.none() | st.integers() | ANY_TEXT | st.lists(st.integers()) | st.floats()


@pytest.fixture(scope="module")
def identities(tmp_path_factory):
    return Identities(Database(tmp_path_factory.mktemp("web") / "web.db"), "s3cret")


def signed(claim, secret=b"s3cret"):
    return f"{claim}:{hmac.new(secret, claim.encode(), 'sha256').hexdigest()}"


def request_from(*forwarded):
    return SimpleNamespace(
        ip="127.0.0.1", headers=Header(("X-Forwarded-For", f) for f in forwarded)
    )


@given(ANY_JSON)
def test_nothing_that_a_client_makes_up_is_an_identity(identities, sent):
    assert identities.guest(sent) is None
    assert identities.picture_name(str(sent)) is None
    with pytest.raises(RefusedError):
        identities.customer(sent)
    with suppress(RefusedError):
        assert " " not in (checked_message_id(sent) or "")


def test_a_guest_is_known_after_a_restart_and_only_to_this_server(identities, database):
    guest = Identities(database, "").new_guest()
    assert Identities(database, "").guest(guest.session_id) == guest
    assert identities.guest(guest.session_id) is None


def test_the_documented_token_is_accepted(identities):
    sample = re.search(r"```python\n(.*?)```", Path("docs/web.md").read_text(), re.S)[1]
    exec(sample, names := {})
    assert identities.customer(names["customer_token"]("s3cret", "会员:7")).customer == "会员:7"


def test_a_token_that_proves_nothing_is_refused(identities, database):
    end = int(time.time()) + 60
    for token in (
        signed(f"a:{end}", b"another secret"),
        signed(f"a:{end}").replace("a:", "b:", 1),
        signed(f"a:{end}").replace(str(end), str(end + 1)),
        signed(f"a:{end * 1000}"),
        signed(f"a:{end + 31 * 24 * 3600}"),
        signed(f":{end}"),
    ):
        with pytest.raises(RefusedError, match=LOGIN_UNPROVEN):
            identities.customer(token)
    with pytest.raises(RefusedError, match=LOGIN_UNPROVEN):
        Identities(database, "").customer(signed(f"a:{end}", b""))


def test_a_link_to_a_picture_runs_out(identities, monkeypatch):
    link, tomorrow = identities.picture_path("p").rpartition("/")[2], time.time() + 25 * 3600
    assert identities.picture_name(link) == "p"
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert identities.picture_name(link) is None


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (1, [], "127.0.0.1"),
        (1, ["192.0.2.9", "192.0.2.1:5000"], "192.0.2.1"),
        (2, ["192.0.2.9, 192.0.2.1, 10.0.0.1"], "192.0.2.1"),
        (2, ["192.0.2.1"], "127.0.0.1"),
        (1, ["[2001:db8::1:2]:443"], "2001:db8::/64"),
        (1, ["::ffff:192.0.2.1"], "192.0.2.1"),
        (1, ["unknown"], "127.0.0.1"),
    ],
)
def test_the_address_is_what_the_trusted_proxies_saw(proxies, forwarded, address):
    assert address_of(request_from(*forwarded), proxies) == address


@given(ANY_TEXT | st.ip_addresses().map(str))
def test_a_forged_address_changes_nothing(forged):
    assert address_of(request_from(forged), 0) == "127.0.0.1"
    assert address_of(request_from(f"{forged}, 192.0.2.1"), 1) == "192.0.2.1"
