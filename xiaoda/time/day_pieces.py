"""The pieces that name years, months and dates."""

import re

from xiaoda.text.numerals import ONE_NUMBER, number_value
from xiaoda.time.festivals import DOUBTFUL_FESTIVALS, FESTIVALS
from xiaoda.time.said import Pieces, Said, any_of

PIECES = Pieces()

TO = "[到至~—–-]"
#: The start of an hour, after its number.
_HOUR_MARK = "[点时:]"
_LUNAR_MARK = "(?:农历|阴历|旧历)的?"
_DAY_NUMBER = rf"(?:[廿卅][一二三四五六七八九]?|{ONE_NUMBER})"
_NEAR_DAYS = {"今": 0, "明": 1, "后": 2, "昨": -1, "前": -2}
_NEAR_YEARS = {"今": 0, "本": 0, "明": 1, "来": 1, "后": 2, "去": -1, "前": -2}
_NAMED_MONTHS = {"正": 1, "冬": 11, "腊": 12}
_STRETCHES = {
    "上旬": (1, 10),
    "中旬": (11, 20),
    "下旬": (21, -1),
    "上半月": (1, 15),
    "下半月": (16, -1),
}
#: What follows 3号 when it is a label and no date.
_LABELLED = (
    "线|车(?![票次])|闹|楼|门(?!票)|厅|房|座|位|口|站|窗|柜|仓|店|床(?!单)|铺|桌|院|馆|机(?!票)|电池|码|色"
    "|球|键|箱|包|航站|登机|检票|出口|入口|通道|会议室|选手|选项|方案|套餐|链接|商品|宝贝|订单|客服|技师|病"
)


def steps_ahead(prefix: str) -> int:
    """下下 is 2, 上 is -1, and 这 is 0."""
    return prefix.count("下") - prefix.count("上")


def _day_number(written: str) -> int:
    return number_value(written.replace("廿", "二十").replace("卅", "三十"))


@PIECES.reads(
    r"((?:19|2[0-9])[0-9]{2})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])[日号]?"
    r"|(20[0-9]{2})(0[1-9]|1[0-2])([0-3][0-9])(?![0-9a-z-])"
)
def _written_date(*groups: str) -> Said:
    year, month, day = map(int, filter(None, groups))
    return Said(year=year, month=month, days=(day,), is_doubtful=not groups[0])


@PIECES.reads(r"([0-9]{1,2})[./]([0-9]{1,2})[日号]")
def _short_date(month: str, day: str) -> Said:
    return Said(month=int(month), days=(int(day),))


@PIECES.reads(
    r"(0?[1-9]|1[0-2])(?:/|[.-](?=[0-9]{1,2}(?:的?[早晚上中下凌傍]|\(?周"
    r"| [0-9]{1,2}[点:]|的?[车机]?票|的(?:[火动]车|高铁|飞机|航班))))([0-3]?[0-9])(?![0-9/.])"
)
def _bare_short_date(month: str, day: str) -> Said:
    return Said(month=int(month), days=(int(day),), is_doubtful=True)


@PIECES.reads(
    rf"({_LUNAR_MARK})?([12][0-9]{{3}}|9999|[一二][零〇一二三四五六七八九]{{3}}"
    rf"|[0零〇][0-9一二三四五六七八九]|[0-9]{{2}}(?=年{ONE_NUMBER}月))(?:年度?|(?={TO}[0-9]{{4}}年))"
)
def _year(lunar: str, written: str) -> Said:
    year = int("".join(str(number_value(digit)) for digit in written))
    if year < 100:
        year += 2000 if year < 70 else 1900
    return Said(year=year, is_lunar=True) if lunar else Said(year=year)


@PIECES.reads(
    r"(?<![之然提目过未出起])(大(?=[前后]))?([今本明来后去前])年(?![轻龄纪])(的?今[天日])?"
)
def _near_year(further: str, word: str, same_day: str) -> Said:
    ahead = _NEAR_YEARS[word]
    return Said(years_ahead=ahead + len(further) * ahead // 2, is_offset=bool(same_day))


@PIECES.reads(
    rf"({any_of(set(FESTIVALS) - set(DOUBTFUL_FESTIVALS))})(?:佳?节气?|小?长假|假期)?"
    r"(?![路街桥村]|广场|大道|快乐|好|月饼|礼|粥|树|老人|上河|轻)"
)
def _festival(name: str) -> Said:
    return Said(festival=name)


@PIECES.reads(
    rf"(?<![月第])({any_of(DOUBTFUL_FESTIVALS)})"
    r"(?:节气|长假|假期|黄金周|(?=[那当]天|期间|放假|回|去|的[车机]?票|的高铁|[早晚]上|[上中下]午|前一天|$))"
)
def _doubtful_festival(name: str) -> Said:
    return Said(festival=name)


PIECES.means(
    "(?:大年|(?<![今明去后前每0-9])年)(?=初[一二三四五六七八九十])", Said(month=1, is_lunar=True)
)
PIECES.means("(?<![公阳]历)八月十五(?![号日点])", Said(month=8, days=(15,), is_lunar=True))


@PIECES.reads(
    rf"(?:[公阳]历|({_LUNAR_MARK}))?(闰?)(?:([正冬腊])|(元)|({ONE_NUMBER}))"
    rf"(?:月份?(?![饼卡租费薪嫂龄])|(?<![正冬腊元])(?={TO}{ONE_NUMBER}月))"
)
def _month(lunar: str, leap: str, name: str, first: str, number: str) -> Said:
    month = _NAMED_MONTHS.get(name) or (1 if first else number_value(number))
    said = Said(month=-month if leap else month)
    return said | Said(is_lunar=True) if lunar or leap or name else said


@PIECES.reads("(下{1,4}|上{1,4}|这|本|当)一?个?月份?(?![饼卡租费薪嫂台])(的?今[天日])?")
def _near_month(prefix: str, same_day: str) -> Said:
    return Said(months_ahead=steps_ahead(prefix), is_offset=bool(same_day))


@PIECES.reads(
    rf"(?:{_LUNAR_MARK})?初([一二三四五六七八九十]|10|[1-9](?![0-9号]))日?(?![年学的]级|号)"
)
def _early_lunar_day(number: str) -> Said:
    return Said(days=(number_value(number),), is_lunar=True, is_doubtful=True)


@PIECES.reads(rf"{_LUNAR_MARK}({_DAY_NUMBER})[日号]?")
def _lunar_day(number: str) -> Said:
    return Said(days=(_day_number(number),), is_lunar=True)


@PIECES.reads("(?:年|(?<=年))(初|底|末|尾)")
def _end_of_year(which: str) -> Said:
    return Said(month=1, days=(1,)) if which == "初" else Said(month=12, days=(-1,))


@PIECES.reads("([上下前后])半年")
def _half_year(which: str) -> Said:
    return Said(months=(1, 6) if which in "上前" else (7, 12))


@PIECES.reads("第?([一二三四1-4])季度")
def _quarter(number: str) -> Said:
    return Said(months=(3 * number_value(number) - 2, 3 * number_value(number)))


@PIECES.reads(f"月?({any_of(_STRETCHES)})")
def _ten_days(name: str) -> Said:
    return Said(days=_STRETCHES[name], grouping="stretch")


PIECES.means("(?:月|(?<=月))(?:[底末尾]的?(?:最后一天)?|的?最后一[天日])", Said(days=(-1,)))
PIECES.means("(?:月|(?<=月))[初头](?!的?[0-9一二三四五]号)", Said(days=(1,)))
PIECES.means("(?:月|(?<=月))中(?![午秋旬])", Said(days=(15,)))


@PIECES.reads(rf"(?<=月)的?第({ONE_NUMBER})天")
def _counted_day(number: str) -> Said:
    return Said(days=(number_value(number),))


@PIECES.reads(
    r"(?<![之然最提目])(大{0,3})([后前])(?:[天日儿](?![性气子])|(?=晚[^点]{1,3}点))"
    r"|([今明昨])(?:[天日]|儿个?|个儿?|(?=[早晚夜晨]))(?!头条)"
)
def _near_day(further: str, far: str, near: str) -> Said:
    ahead = _NEAR_DAYS[far or near]
    return Said(days_ahead=ahead + len(further) * ahead // 2)


PIECES.means("[今]明两?天", Said(days_around=(0, 1)))
PIECES.means("明后两?天", Said(days_around=(1, 2)))
PIECES.means("次日|第二天|隔日|翌日", Said(day_shift=1))


@PIECES.reads(
    rf"(?:(?<=月)|(?<=月的))({ONE_NUMBER}(?:[日号]?(?:[、,和及与]|{TO}){ONE_NUMBER}){{1,9}})[日号]"
)
def _several_days(listed: str) -> Said:
    days = tuple(map(number_value, re.findall(ONE_NUMBER, listed)))
    return Said(days=days, grouping="run" if re.search(TO, listed) else "list")


@PIECES.reads(
    rf"(?<=月)({_DAY_NUMBER})(?:[日号]|(?!{_HOUR_MARK}|[个张次元块天分折起等]))"
    rf"|(?<![路街道巷弄第大小])({_DAY_NUMBER})"
    rf"(?:号(?!{_LABELLED})|日(?![内游元均]|[之以]内|无理由|退|达)|(?={TO}{ONE_NUMBER}[日号](?!{_LABELLED}|内)))"
)
def _day_of_month(in_month: str, alone: str) -> Said:
    number = _day_number(in_month or alone)
    return Said(days=(number,), is_doubtful=not 1 <= number <= 31)
