"""What a customer's words mean for a handoff."""

import re
import time
from collections.abc import Sequence
from typing import Any

from xiaoda.desk.wording import RATINGS
from xiaoda.store.messages import Said
from xiaoda.text.normalize import bare, normalize
from xiaoda.text.numerals import number_value

#: What was spoken of longer ago is not what the customer wants a person for.
_RECENT_SECONDS = 30 * 60
_BUSINESS_SOURCES = {"task", "rule", "faq", "graph", "suggest", "fallback"}
_ONLY_ASKS = re.compile(
    "人工|真人|客服|活人|服务|工作人员|专员|机器人|转接?|联系|有没有|麻烦|赶紧|马上|可以|一下|你们|能不能|"
    "说话|沟通|[请我你您要想找叫换帮给跟和个一的吗吧啊呀呢不快点来有能接到人好在聊说]"
)
_LEAVES = re.compile(
    "(?:那|好的?|算了|我|先)*(?:(?:退出|取消|结束|放弃)(?:排队|留言|转?人工(?:客服|服务)?|等待)|"
    "不想?再?[排等]队?了|不(?:用|要|需要)?再?[转找](?:人工)?(?:客服)?了?|不(?:用|要|需要)人工(?:客服)?了?)(?:了|吧|谢谢)*"
)
_GIVES_UP = re.compile("那?(?:算了|取消|退出|不用了|不需要了)+(?:吧|谢谢)*")
_ASKS_THE_PLACE = re.compile(
    "(?:请问|我|现在|大概|那|到底|人工|客服|排队)*"
    "(?:排(?:到|在)?第?[几哪]|前面还?有[几多]|还?要?[等排]多久|人呢|怎么还没人).{0,4}"
)
_CONTACT = re.compile(
    r"(?<!\d)(?:1[3-9]\d(?:[ -]?\d{4}){2}|0\d{2,3}-\d{7,8}|\+\d[\d -]{7,16}\d)(?!\d)"
    r"|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?:微信|qq|vx|wx)号?[是:]? ?[a-z0-9_-]{5,20}",
    re.ASCII,
)
_STARS = re.compile("给?([1-5一二两三四五])[分颗]?星?")


def says_what_about(text: str) -> bool:
    """发票开错了，找人工 does, and 帮我转一下人工客服 does not."""
    return len(_ONLY_ASKS.sub("", bare(text))) >= 2


def leaves(text: str) -> bool:
    return bool(_LEAVES.fullmatch(bare(text)))


def gives_up(text: str) -> bool:
    """Of the task, if one is open; and if not, of the wait."""
    return bool(_GIVES_UP.fullmatch(bare(text)))


def asks_the_place(text: str) -> bool:
    return bool(_ASKS_THE_PLACE.fullmatch(bare(text)))


def contact_in(text: str) -> str:
    return "，".join(_CONTACT.findall(normalize(text).text))


def is_only_contact(text: str) -> bool:
    rest = bare(_CONTACT.sub("", normalize(text).text))
    return not re.sub("我的?|手机|电话|号码?|邮箱|联系|方式|是|请|打", "", rest)


def rating_in(text: str) -> int | None:
    said = bare(text)
    return number_value(stars[1]) if (stars := _STARS.fullmatch(said)) else RATINGS.get(said)


def recent_business(transcript: Sequence[Said]) -> tuple[str, dict[str, Any]]:
    """The message that began the customer's last business, and its task's trace if it has one."""
    topic, asked = "", ""
    task: dict[str, Any] = {}
    for said in transcript:
        trace = said.extras.get("trace", {})
        if said.sent_at < time.time() - _RECENT_SECONDS:
            continue
        if said.author == "customer":
            asked = said.text
        elif trace.get("state") == "bot":
            topic, task = "", {}
        elif trace.get("source") == "task":
            topic = topic if trace.get("task") == task.get("task") else asked
            task = {key: trace.get(key) for key in ("task", "status", "slots")}
        elif trace.get("source") in _BUSINESS_SOURCES and says_what_about(asked):
            topic, task = (topic, task) if task.get("status") == "asking" else (asked, {})
    return topic, task
