# The assistant's settings. An environment variable overrides each one: XIAODA_ and the key in
# capitals, such as XIAODA_SHOP_PHONE. Restart the assistant after a change.

# What the assistant calls itself: {assistant_name} in an answer.
assistant_name: 小答

# How the assistant names the shop. A FAQ answer can hold it as {shop_name}.
shop_name: 小答商城

# The number that customers are given when they need a person: {shop_phone} in an answer.
shop_phone: 400-000-0000

# When agents take chats and answer that number, as HH:MM-HH:MM: {working_hours} in an answer.
working_hours: 09:00-21:00

# The IANA time zone of working hours, alarms and promotions.
time_zone: Asia/Shanghai

# The tasks that are off, by the names of their files in data/tasks, as in [ticket, top_up]. A
# request for one goes to the FAQ. This and the back ends below take effect with no restart.
tasks_off: []

# Your own systems, as docs/backends.md describes them. With none, orders come from `xiaoda orders
# import`, and bookings, returns and the like wait in `xiaoda requests list`.
# shop_url: https://erp.example.com/xiaoda
# tickets_url: https://tickets.example.com/xiaoda
# backend_token: better kept in XIAODA_BACKEND_TOKEN
# backend_timeout: 5

# The widget and the chat page: docs/web.md. `allowed_origins` are the sites that may embed it.
# public_url: https://chat.example.com
# allowed_origins: [https://shop.example.com]
# trusted_proxies: 1
# privacy_url: https://shop.example.com/privacy
# widget_colour: "#1668dc"
# widget_greeting: 您好，请问有什么可以帮您？
# identity_secret: better kept in XIAODA_IDENTITY_SECRET

# Voice messages, with the `voice` extra installed: docs/voice.md.
# whisper_model: openai/whisper-small

# Telegram and WeChat: docs/telegram.md and docs/wechat.md.
# telegram_token: better kept in XIAODA_TELEGRAM_TOKEN
# wechat_app_id: wx0123456789abcdef
# wechat_token, wechat_app_secret and wechat_aes_key: better kept in the environment too

# Where a new handoff is announced: a WeCom, DingTalk or Feishu robot, or a webhook of your own.
# handoff_url: https://erp.example.com/xiaoda/handoffs
# handoff_secret: better kept in XIAODA_HANDOFF_SECRET

# Pretrained encoders, each a Hugging Face name or a local folder. In mainland China, set
# HF_ENDPOINT to a mirror before the first start.
# sentence_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
# character_encoder: google-bert/bert-base-chinese

# Where the encoders are kept once quantised; every assistant on the machine shares them.
# cache_dir: ~/.cache/xiaoda
