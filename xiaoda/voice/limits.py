"""How much audio is taken, and what the customer is told when theirs is not."""

MAX_AUDIO_SECONDS = 60
#: Enough for a minute of uncompressed 48 kHz mono.
MAX_AUDIO_BYTES = 6 * 2**20

TOO_LONG = f"语音太长了，请控制在 {MAX_AUDIO_SECONDS} 秒以内。"
NOT_AUDIO = "这段语音打不开，请再录一次，或者用文字告诉我。"
NOT_HEARD = "抱歉，我没有听清，请再说一次，或者用文字告诉我。"
BUSY = "现在语音消息比较多，请稍后再发，或者用文字告诉我。"
