"""What only WeChat's customers are told."""

#: A reply can always ride on the answer to a message, so this one asks for nothing else.
COLLECT = "查看回复"
STILL_WORKING = f"正在处理，请稍后发送“{COLLECT}”。"
MORE_WAITING = f"（还有内容没有发完，请发送“{COLLECT}”。）"
ASK_LATER = f"（本公众号不能主动给您发消息，请稍后发送“{COLLECT}”收取。）"
LAST_ALLOWED = f"（微信限制了连续发送的条数，请发送“{COLLECT}”或任意内容，以便继续接收。）"
NOTHING_NEW = "暂时还没有新的回复。"
NO_PICTURE = "（这里有一张图片，但是没能发出。）"

PICTURE_REFUSED = "图片没能发给客户，公众号无法上传这张图片。"
UNREACHABLE = "客户已取消关注，或者拒收公众号的消息。"
