"""The pieces that name parts of the day and times on the clock."""

from xiaoda.text.numerals import ONE_NUMBER, number_value
from xiaoda.time.clock_time import ClockTime
from xiaoda.time.day_pieces import TO
from xiaoda.time.said import Pieces, Said, any_of

PIECES = Pieces()

_PART_NAMES = {
    name: part
    for part, names in {
        "small hours": "凌晨 黎明 拂晓",
        "early morning": "早上 早晨 清晨 清早 一早 一大早 大清早 大早上 早间 早起",
        "morning": "上午 午前",
        "noon": "中午 晌午 午间",
        "afternoon": "下午 午后",
        "dusk": "傍晚 黄昏",
        "evening": "晚上 晚间 夜晚 傍黑",
        "night": "夜里 夜间 深夜",
        "midnight": "半夜 午夜 后半夜",
        "daytime": "白天",
    }.items()
    for name in names.split()
}
_SHORT_PART_NAMES = {"早": "early morning", "晨": "early morning", "晚": "evening", "夜": "night"}

_DIGIT = "[一二三四五六七八九]"
_HOUR = rf"(?:[0-9]{{1,2}}|[零〇]{_DIGIT}?|[二三]?十{_DIGIT}?|{_DIGIT}|两)"
_COUNTED = "[0-9个张位人次趟遍元块件号月天岁起下定些]|小时"
_MINUTES = (
    rf"半(?!小时|价)|[一二两三123]刻钟?|[零〇]?{ONE_NUMBER}分(?!钟[以之]?后|感谢)钟?|零分"
    rf"|(?:[零〇]{_DIGIT}|{_DIGIT}?十{_DIGIT}?|[0-9]{{1,2}}"
    rf"|[一二三四五][一二三四五六七八九零](?!等)|五(?=$|[叫提的]))(?!{_COUNTED}|分|[点:])"
)
_HALF_OF_DAY = r"(?: ?([ap])\.?m(?![a-z])\.?)"
_ROUGHLY = "(?:整(?![理个])|正(?![好在常式])|多钟?(?![少久长])|左右|前后|许)?"


def _clock(hour: str, minute: int = 0, second: int = 0, half: str = "") -> Said:
    number = number_value(hour)
    is_possible = (number, minute) <= (24, 0) and abs(minute) < 60 and second < 60
    is_24_hour = number > 12 or hour[0] in "0零〇"
    if half and number <= 12:
        number, is_24_hour = number % 12 + (12 if half == "p" else 0), True
    return Said(clock=ClockTime(number, minute, second, is_24_hour), is_impossible=not is_possible)


def _minutes(written: str) -> int:
    if written == "半":
        return 30
    count = number_value(written.lstrip("零〇").rstrip("分刻钟") or "0")
    return 15 * count if "刻" in written else count


PIECES.means(rf"正午(?!{_HOUR}[点时:])", Said(part="noon", clock=ClockTime(12)))
PIECES.means(rf"午夜(?!的?{_HOUR}[点时:])", Said(part="midnight", clock=ClockTime(12)))
PIECES.means("正午", Said(part="noon"))
PIECES.means(rf"早中?晚各?(?={_HOUR}[点:])", Said(part="daytime", is_impossible=True))


@PIECES.reads(rf"({any_of(_PART_NAMES)})(?!好(?:$|[^吗不么像的])|茶|觉)")
def _part(name: str) -> Said:
    return Said(part=_PART_NAMES[name])


@PIECES.reads(
    rf"(?:(?<=[今明昨每])|(?=.(?!一点(?![半钟])){_HOUR}(?:[点时:]|\.[0-9]{{2}}|{TO}{_HOUR}点))"
    r"|(?<=[天日号一二三四五六])(?=.(?:$|[,。的叫提])))([早晨晚夜])[上里间晨]?"
)
def _short_part(name: str) -> Said:
    return Said(part=_SHORT_PART_NAMES[name])


@PIECES.reads(
    rf"(?:([ap])m ?)?([0-9]{{1,2}}):([0-9]{{2}})(?::([0-9]{{2}}))?(?![0-9])分?"
    rf"{_HALF_OF_DAY}?{_ROUGHLY}"
)
def _digital(half_before: str, hour: str, minute: str, second: str, half: str) -> Said:
    return _clock(hour, int(minute), int(second or 0), half or half_before)


@PIECES.reads(rf"([0-9]{{1,2}})(?:\.([0-9]{{2}}))?点?{_HALF_OF_DAY}")
def _english(hour: str, minute: str, half: str) -> Said:
    return _clock(hour, int(minute or 0), half=half)


@PIECES.reads(
    r"([01]?[0-9]|2[0-4])\.([0-5][0-9])(?![0-9.元块折米寸斤万倍%a-z个小秒]|分钟|公[斤里])分?"
)
def _dotted(hour: str, minute: str) -> Said:
    return _clock(hour, int(minute)) | Said(is_doubtful=True)


@PIECES.reads(rf"差([一三]刻|{ONE_NUMBER}分)钟?到?({_HOUR})点钟?")
def _minutes_to(minutes: str, hour: str) -> Said:
    return _clock(hour, -_minutes(minutes))


@PIECES.reads("(一两|两三|三四|四五|五六|六七|七八|八九|九十|十一二)点(?:多?钟|多|左右)?")
def _one_hour_or_the_next(hours: str) -> Said:
    first = number_value(hours[:-1])
    return Said(clock=ClockTime(first), end_clock=ClockTime(first + 1))


@PIECES.reads(
    rf"({_HOUR})(点钟?|时(?![间候期代尚速效刻]))"
    rf"(?:([差过]?)({_MINUTES}|(?<=[差过])[一二两三四五六七八九](?!{_COUNTED}))(?:({ONE_NUMBER})秒)?)?"
    rf"({_ROUGHLY})"
)
def _spoken(hour: str, mark: str, direction: str, minutes: str, second: str, roughly: str) -> Said:
    minute = -_minutes(minutes) if direction == "差" else _minutes(minutes)
    said = _clock(hour, minute, number_value(second or "0"))
    is_bare = len(mark) == 1 and not minutes and roughly in ("", "多")
    return said | Said(is_doubtful=is_bare and hour == "一")


@PIECES.reads(rf"({_HOUR})(?={TO}{_HOUR}[点时])")
def _hour_opening_a_range(hour: str) -> Said:
    return _clock(hour)
