"""What the assistant says in its own voice."""

from xiaoda.settings import Settings

DEMO_MARK = "【演示】"
NO_ANSWER = "抱歉，这个问题我还答不上来。您可以换个说法再问一次。"
NO_ANSWER_FOR_NOW = "抱歉，这个问题我暂时答不上来。"
SUGGEST_ONE = "您想问的是不是下面这个问题？是的话请点击它，或回复“1”："
SUGGEST_SEVERAL = "您想问的是不是下面的问题？请点击或回复序号："
NOT_A_CHOICE = "没有这个序号，请从下面的问题里选一个："
NONE_OF_THEM = "抱歉没猜对。麻烦您换个说法，或者说得再具体一些。"

EMPTY_MESSAGE = "我没有收到文字内容，请输入您想问的问题。"
TOO_LONG = "消息太长了，请精简到 {limit} 字以内再发一次。"
APOLOGY = "抱歉，系统刚才出了点问题，请稍后再试一次。"
TOO_FAST = "您发得太快了，请稍等一会儿再发。"
ONLY_TEXT_AND_PICTURES = "抱歉，我暂时只能接收文字和图片，请用文字告诉我吧。"

ASK_FOR_A_PERSON = "转人工"


def offer_of_a_person(settings: Settings) -> str:
    call = f"，或拨打 {settings.shop_phone}" if settings.shop_phone else ""
    return f"如需人工客服，请回复“{ASK_FOR_A_PERSON}”{call}（服务时间 {settings.working_hours}）。"


def no_way_to_a_person(settings: Settings) -> str:
    call = f"也可以拨打 {settings.shop_phone}（服务时间 {settings.working_hours}）。"
    return "这里无法转接人工客服，请改用 xiaoda shell 或网页等渠道。" + call * bool(
        settings.shop_phone
    )
