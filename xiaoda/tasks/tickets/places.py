"""Finding where a trip begins and ends."""

import re
from collections.abc import Iterator

from xiaoda.tasks.forms import signals
from xiaoda.tasks.forms.said import CLAIMED, Said
from xiaoda.tasks.forms.slot import Kind, Mention
from xiaoda.tasks.tickets.gazetteer import Gazetteer
from xiaoda.time.grammar import find_times

#: No place begins inside one of these, as 天门 seems to in 明天门票 and 上海 in 晚上海口.
_DAY_WORD = re.compile("[今明后昨每当那]天|[早晚马]上|[周期拜][一二三四五六日天]|[0-9十]+[号日]")
_SUFFIX = re.compile("(?:市|县|地区|自治州|盟)?(?:(?:火车|高铁|动车)?站|(?:国际)?机场)?")
_FROM = re.compile(
    "(?:从|由|自|我在|人在|离开|(?:出发|始发|起点)[地站点]?(?:城市)?(?:是|在|改成?|改为|换成?|改到|:)*)$"
)
_TO = re.compile(
    "(?:(?<![改换])[到至]|[去往回飞达赴~→—-]|飞向|(?:目的地|终点站?|到达[地站]?)(?:是|改成?|改为|换成?|改到|:)*)$"
)
_LEAVING = re.compile(
    rf"{CLAIMED}*(?:出发|起飞|始发|上车|走|发车)|[到至去飞往回~→—-]|开往|前往|直[飞达]|发往"
)
_ARRIVING = re.compile("下车|落地")
_BARE = re.compile(
    "(?:那|就|我|是|要|想|改成|换成)*(?:从|在|到|去|回|飞)?(?P<place>[一-鿿]{2,8}?)"
    r"(?:市|县|站|出发|走|上车|下车)*[吧啊呀的了]*\W*"
)
_NO_PLACE = re.compile(
    "[我你他她的了吗不没票这哪]|火车|高铁|动车|飞机|航班|出发|时候|地方|^[老回]?家|车站|机场"
)
_WHICH_CITY = "请问是{}的哪个城市？"


class Place(Kind):
    is_free_text = True

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._province = re.compile(f"({'|'.join(gazetteer.provinces)})省?")

    def find(self, said: Said) -> Iterator[Mention]:
        """A listed name wins over the tagger's guess, unless it is only the end of the name."""
        text = said.unread
        listed = list(self._listed(text))
        for _, start, end in said.entities("place"):
            inside = [each for each in listed if each[1] < end and start < each[2]]
            is_whole = _FROM.search(text, 0, start) or _TO.search(text, 0, start)
            is_longer = len(inside) == 1 and start < inside[0][1] and end >= inside[0][1] + 2
            if (not inside or (is_whole and is_longer)) and self._may_be_one(said, start, end):
                listed = [each for each in listed if each not in inside]
                name = re.sub("(?<=..)[市站]$", "", said.typed(start, end))
                listed.append((name, start, _after_suffix(text, end)))
        for name, start, end in listed:
            is_a_province = name in self._gazetteer.provinces and name not in self._gazetteer
            problem = _WHICH_CITY.format(name) if is_a_province else None
            yield Mention(name, start, end, _role(text, start, end), problem)

    def answer(self, said: Said) -> Mention | None:
        match = _BARE.fullmatch(said.unread.strip(CLAIMED + ","))
        is_an_answer = not (signals.shrugs(said.text) or signals.says_yes(said.text))
        if not (match and is_an_answer):
            return None
        start = said.unread.index(match["place"])
        end = start + len(match["place"])
        is_one = self._may_be_one(said, start, end)
        return Mention(said.typed(start, end), start, end) if is_one else None

    def _may_be_one(self, said: Said, start: int, end: int) -> bool:
        name = said.text[start:end]
        has_the_shape = re.fullmatch("[一-鿿]{2,8}", name)
        return bool(has_the_shape) and not (_NO_PLACE.search(name) or find_times(name, said.now))

    def _listed(self, text: str) -> Iterator[tuple[str, int, int]]:
        position = 0
        while position < len(text):
            if found := self._at(text, position):
                yield found[0], position, found[1]
                position = found[1]
            else:
                day_word = _DAY_WORD.match(text, position)
                position = day_word.end() if day_word else position + 1

    def _at(self, text: str, start: int) -> tuple[str, int] | None:
        """The place that begins here, and where it ends."""
        places = self._gazetteer
        province = self._province.match(text, start)
        if province and (names := places.names_at(text, province.end())):
            # 吉林 is a city too, and in 吉林北京 it is no province.
            is_a_city = province[0] in places and names[-1] not in places.provinces[province[1]]
            start = start if is_a_city else province.end()
        for name in places.names_at(text, start):
            end = start + len(name)
            # In 上海南京, the 南 belongs to the next city and not to the station 上海南.
            if name[:-1] in places and any(
                map(places.is_well_known, places.names_at(text, end - 1))
            ):
                continue
            if re.match("[东南西北](?:站|$|[的到去出,])", text[end : end + 2]):
                name, end = name + text[end], end + 1
            end = _after_suffix(text, end)
            if places.is_well_known(name) or _role(text, start, end) or end - start == len(text):
                return name, end
        return (province[1], province.end()) if province else None


def _after_suffix(text: str, end: int) -> int:
    suffix = _SUFFIX.match(text, end)
    return suffix.end() if suffix else end


def _role(text: str, start: int, end: int) -> str | None:
    before = text[max(start - 12, 0) : start]
    if _FROM.search(before):
        return "origin"
    if _TO.search(before) or _ARRIVING.match(text, end):
        return "destination"
    return "origin" if _LEAVING.match(text, end) else None
