"""What Telegram and WeChat both say to a customer."""

from xiaoda.dialogue.wording import ASK_FOR_A_PERSON
from xiaoda.settings import Settings
from xiaoda.store.messages import Outgoing

ONLY_TEXT = "抱歉，我暂时只能接收文字，请用文字告诉我吧。"
ONLY_TEXT_PICTURES_AND_VOICE = "抱歉，我暂时只能接收文字、图片和语音，请换一种方式告诉我吧。"
NOT_FETCHED = "抱歉，刚才的图片或语音没有收到，请再发一次，或者用文字告诉我。"


def greeting(settings: Settings) -> str:
    text = settings.fill(
        "您好，我是{shop_name}的智能客服{assistant_name}，回复由程序自动生成。"
        f"请直接告诉我您的问题；需要人工客服，请回复“{ASK_FOR_A_PERSON}”。"
    )
    return f"{text}\n隐私声明：{settings.privacy_url}" if settings.privacy_url else text


def signed_text(reply: Outgoing) -> str:
    """One account speaks for the assistant and every agent, so an agent's words bear their name."""
    text = reply.get("text", "")
    return f"【人工客服 {reply['agent']}】\n{text}".strip() if "agent" in reply else text
