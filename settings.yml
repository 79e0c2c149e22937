# The assistant's settings. An environment variable overrides each one: XIAODA_ and the key in
# capitals, such as XIAODA_SHOP_PHONE. Restart the assistant after a change.

# What the assistant calls itself: {assistant_name} in an answer.
assistant_name: 小答

# How the assistant names the shop. A FAQ answer can hold it as {shop_name}.
shop_name: 小答商城

# The number that customers are given when they need a person: {shop_phone} in an answer.
shop_phone: 400-000-0000

# When a person answers that number, as HH:MM-HH:MM: {working_hours} in an answer.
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

# Pretrained encoders, each a Hugging Face name or a local folder. In mainland China, set
# HF_ENDPOINT to a mirror before the first start.
# sentence_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
# character_encoder: google-bert/bert-base-chinese

# Where the encoders are kept once quantised; every assistant on the machine shares them.
# cache_dir: ~/.cache/xiaoda
