import re

import pytest

from xiaoda.errors import XiaodaError
from xiaoda.tasks.tickets.gazetteer import Gazetteer
from xiaoda.tasks.tickets.stations import StationShelf, read_stations

EVERYTHING = "订明天济南到苏州的高铁，乘车人孙丽，手机13912345678"


def book(say, text=EVERYTHING):
    say(text, "ticket")
    say("第一个")
    return say("确认")


@pytest.mark.parametrize(
    ("text", "origin", "destination"),
    [
        ("去六盘水市的票，从昆明天亮前出发", "昆明", "六盘水"),
        ("明天门票用完就去三明的火车", None, "三明"),
        ("晚上海口飞上海的航班", "海口", "上海"),
        ("上海南京高铁票", "上海", "南京"),
        ("江苏南京到吉林长春的票", "南京", "长春"),
        ("吉林到北京南站的票", "吉林", "北京南"),
        ("我在廈門，想订回阿克苏地区的机票", "厦门", "阿克苏"),
        ("马鞍山-峨眉山 火车", "马鞍山", "峨眉山"),
    ],
)
def test_places_and_their_roles(say, text, origin, destination):
    slots = say(text, "ticket").slots
    assert (slots["origin"], slots["destination"]) == (origin, destination)


def test_every_city_is_known_with_and_without_its_suffix(shop):
    cities = {city for cities in Gazetteer({}).provinces.values() for city in cities}
    assert len(cities) >= 333
    for city in cities:
        for suffix in ("", "市"):
            assert shop.customer()(f"订去{city}{suffix}的票", "ticket").slots["destination"] == city


def test_a_place_on_no_list_is_kept_as_said_but_a_shrug_is_none(say):
    say("订票")
    assert [say(text).slots["origin"] for text in ("不知道", "asdf", "从桃花坞出发")] == [
        None,
        None,
        "桃花坞",
    ]


def test_everything_in_one_sentence(say):
    slots = say(
        "后天下午两大一小从太原去青岛，一等座，我叫欧阳明，13912345678，要最早的", "ticket"
    ).slots
    assert re.fullmatch(r"[GD]\d+", slots.pop("number"))
    assert slots == {
        "origin": "太原", "destination": "青岛", "date": "2027-03-12", "time": "12:00-18:00",
        "mode": "train", "seat": "一等座", "passengers": 3, "name": "欧阳明",
        "phone": "13912345678",
    }  # fmt: skip


def test_an_option_is_chosen_by_place_price_number_or_time(shop):
    listed = shop.customer()(EVERYTHING, "ticket").text
    options = re.findall(r"\d\. (\w+) (\S+)-\S+ \S+ (\d+)元", listed)
    cheapest = min(options, key=lambda option: int(option[2]))
    choices = {"第二个": options[1], "3": options[2], "最后一趟": options[-1], "最便宜的": cheapest}
    choices |= {options[3][0].lower(): options[3], f"{options[4][1]}那趟": options[4]}
    for text, option in choices.items():
        say = shop.customer()
        say(EVERYTHING, "ticket")
        assert say(text).slots["number"] == option[0], text


def test_a_new_day_drops_the_chosen_train_and_another_class_keeps_it(say):
    say(EVERYTHING, "ticket")
    number = say("第一个").slots["number"]
    assert (say("换一等座").slots["number"], say("好的，不过改成后天").slots["number"]) == (
        number,
        None,
    )
    assert say("确认").status == "asking"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("订昨天济南到苏州的票", "已经过去了"),
        ("订明天北京到北京西的票", "都是北京"),
        ("订五张明天济南到苏州的商务座", "还有二等座"),
        ("订20张济南到苏州的票", "1 到 9"),
        ("订去云南的票", "云南的哪个城市"),
        ("订下周济南到苏州的票", "哪一天"),
    ],
)
def test_what_cannot_be_booked_gets_a_helpful_question(say, text, question):
    answer = say(text, "ticket")
    assert answer.status == "asking"
    assert question in answer.text


def test_a_confirmation_that_is_replayed_books_once(say):
    say(EVERYTHING, "ticket")
    say("第一个")
    before = type(say.memory)(**vars(say.memory))
    first = say("确认")
    say.memory = before  # As if Rasa had died before it saved the turn.
    assert say("确认").slots["booking"] == first.slots["booking"]
    assert say("确认", "affirm").task is None
    assert say("查看我的车票").slots == {"count": 1}


@pytest.mark.parametrize("text", ["取消吧", "确认取消", "退了吧", "不确认", "可以吗", "好贵"])
def test_only_a_yes_books(say, text):
    say(EVERYTHING, "ticket")
    say("第一个")
    assert say(text, "affirm").status != "done"


def test_bookings_are_changed_and_refunded_by_their_owner_alone(say, shop):
    book(say)
    book(say, EVERYTHING.replace("苏州", "合肥"))
    assert shop.customer()("退票").status == "failed"
    say("把去苏州的票改签到后天晚上", "ticket_change")
    say("最早的")
    assert say("确认").slots["date"] == "2027-03-12"
    assert say("退票").status == "asking"
    assert say("明天那张").slots["destination"] == "合肥"
    assert say("确认退票").status == "done"
    listed = say("查看我的车票")
    assert listed.slots == {"count": 1}
    assert "1. 2027年3月12日 济南到苏州" in listed.text


def test_a_verified_customer_finds_their_bookings_from_another_conversation(shop):
    book(shop.customer(verified="u7"))
    counts = [shop.customer(who)("查看我的车票").slots["count"] for who in ("u7", "u8", None)]
    assert counts == [1, 0, 0]


@pytest.mark.parametrize(
    "text",
    [
        "var station_names ='@qjn|前进|QEB|qianjin|qj|0|0101|佳木斯|||@hpi|和平|VAQ|heping|hp|1||'",
        "车站列表\r\n\r\n车站,城市\r\n前进站,佳木斯市\r\n和平\r\n",
    ],
)
def test_an_imported_station_counts_where_it_is_said_as_a_place(shop, tmp_path, text):
    (tmp_path / "stations").write_bytes(text.encode("gbk"))
    stations = read_stations(tmp_path / "stations")
    assert stations == {"前进": "佳木斯", "和平": ""}
    StationShelf(shop.assistant.database).put(stations)
    shop.service.reload()
    assert shop.customer()("订和平到前进的票", "ticket").slots["destination"] == "前进"
    assert shop.customer()("订一张和平时一样的票", "ticket").slots["origin"] is None
    assert "都是佳木斯" in shop.customer()("订佳木斯到前进的票", "ticket").text


def test_a_file_with_no_station_is_refused(tmp_path):
    (tmp_path / "page.html").write_text("<html>404</html>")
    with pytest.raises(XiaodaError, match="names no station"):
        read_stations(tmp_path / "page.html")
