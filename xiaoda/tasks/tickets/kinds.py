"""The values in talk about tickets, other than places and times."""

import re
from collections.abc import Iterator

from xiaoda.tasks.forms.amounts import Count
from xiaoda.tasks.forms.kinds import Choice, Shaped
from xiaoda.tasks.forms.said import Said
from xiaoda.tasks.forms.slot import Kind, Mention
from xiaoda.text.numerals import NUMBER, number_value

MAX_PASSENGERS = 9

MODE_NAMES = {"train": "火车", "high_speed": "高铁/动车", "flight": "飞机"}
MODE = Choice(
    {
        "train": ["火车", "火车票", "列车", "铁路", "普快", "绿皮车"],
        "high_speed": ["高铁", "高铁票", "动车", "动车票", "动车组", "城际"],
        "flight": ["飞机", "机票", "飞机票", "航班", "班机", "直飞", "飞往", "飞"],
    }
)
SEAT = Choice(
    {
        "二等座": ["二等座", "二等", "2等座"],
        "一等座": ["一等座", "一等", "1等座"],
        "商务座": ["商务座", "特等座"],
        "硬座": ["硬座"],
        "硬卧": ["硬卧", "卧铺"],
        "软卧": ["软卧"],
        "无座": ["无座", "站票"],
        "经济舱": ["经济舱"],
        "公务舱": ["公务舱", "商务舱"],
        "头等舱": ["头等舱"],
    }
)
PREFERENCE = Choice(
    {
        "cheapest": [
            "最便宜",
            "便宜",
            "便宜点",
            "便宜一点",
            "最低价",
            "最省钱",
            "价格最低",
            "最划算",
        ],
        "earliest": ["最早", "头班", "首班"],
        "latest": ["最晚", "末班", "最迟"],
        "fastest": ["最快", "时间最短", "用时最短", "耗时最短"],
    }
)
#: G102, CA1501 or 3U8888.
SERVICE_NUMBER = Shaped("[gdcktzsly][0-9]{1,4}|(?:[a-z]{2}|[a-z][0-9]|[0-9][a-z])[0-9]{3,4}")


class Passengers(Count):
    _OF_AN_AGE = re.compile(
        rf"({NUMBER})[个位名张]?(?:大人|成人|小孩|儿童|孩子|老人|学生|大|小(?!时))"
    )

    def __init__(self) -> None:
        super().__init__(["张", "位", "个人", "人", "名", "口人", "张票"], 1, MAX_PASSENGERS)

    def find(self, said: Said) -> Iterator[Mention]:
        """两大一小 are three."""
        groups = list(self._OF_AN_AGE.finditer(said.unread))
        if len(groups) < 2 and not (groups and len(groups[0][0]) > 2):
            return super().find(said)
        count = sum(number_value(group[1]) for group in groups)
        return iter([self.checked(count, groups[0].start(), groups[-1].end())])


#: For a slot that only a form fills, but that a customer can call wrong.
NOTHING = Kind()
