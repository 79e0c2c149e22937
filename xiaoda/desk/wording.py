"""What customers are told about a handoff."""

from xiaoda.dialogue.turn import Reply
from xiaoda.store.messages import Outgoing

LEAVE_THE_QUEUE, WITHDRAW_THE_MESSAGE = "退出排队", "取消留言"
RATINGS = {"非常满意": 5, "满意": 4, "一般": 3, "不满意": 2, "很不满意": 1}

SORRY = "很抱歉给您带来不好的体验。"
QUEUED = "正在为您转接人工客服，您排在第 {place} 位。"
STILL_QUEUED = "您排在第 {place} 位，客服接入后会马上回复您。"
WHAT_ABOUT = "请问是关于什么问题？我先转告客服。"
MEANWHILE = "等候时您仍然可以向我提问。"
NOBODY_THERE = "人工客服现在不在线（服务时间 {working_hours}）。"
LEAVE_A_MESSAGE = "请留言说明您的问题，客服上线后会在这里回复您。"
MESSAGE_TAKEN = "您的问题已留言给人工客服，客服上线后会在这里回复您。"
LEAVE_CONTACT = "也请留个手机号或邮箱，方便联系您。"
OR_CALL = "急事可拨打 {shop_phone}。"
NOTED = "好的，已经记下，会转告人工客服。"
CONTACT_NOTED = "联系方式已经记下。"
LEFT = "好的，已为您取消人工服务。有问题可以继续问我。"
CLAIMED = "人工客服{name}为您服务。"
TRANSFERRED = "已为您转给人工客服{name}。"
BACK_IN_THE_QUEUE = "正在为您转接其他客服，请稍候。"
AGENT_GONE = "抱歉，刚才的客服掉线了，已为您重新排队。"
CLOSED = "本次人工服务已结束，接下来由智能客服为您服务。请问您对这次服务满意吗？"
THANKS_FOR_RATING = "感谢您的评价！"
PICTURE_FOR_NOBODY = "图片已收到，不过我看不懂图片。请用文字描述一下，或者转人工客服来看。"


def notice(text: str, state: str, *choices: str, **details: object) -> Outgoing:
    """`state` is who has the conversation from now on: the bot, a queue (waiting) or an agent."""
    return Reply(text, "handoff", {"state": state, **details}, choices).as_message()
