"""The tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

# Times are Unix times, which mean the same in every database and time zone.
metadata = MetaData()

#: Small facts by name: revisions of the knowledge, and digests of the files that seeded it.
facts = Table(
    "facts",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)

#: The imports into each table that has `born` and `died`; history.py explains them.
versions = Table(
    "versions",
    metadata,
    Column("shelf", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("token", String, nullable=False),
    Column("source", String, nullable=False),
    Column("is_undone", Boolean, nullable=False),
)

faq_entries = Table(
    "faq_entries",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("born", Integer, nullable=False, index=True),
    Column("died", Integer, index=True),
    Column("position", Integer, nullable=False),
    Column("id", String, nullable=False, index=True),
    Column("question", Text, nullable=False),
    Column("bare_question", Text, nullable=False, index=True),
    Column("similar", JSON, nullable=False),
    Column("answer", Text, nullable=False),
    Column("category", String, nullable=False),
    Column("is_demo", Boolean, nullable=False),
    Index("ix_faq_entries_order", "is_demo", "position"),
)

#: The knowledge graph. A row with no attribute holds a name of its thing.
triples = Table(
    "triples",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("born", Integer, nullable=False, index=True),
    Column("died", Integer, index=True),
    Column("thing", String, nullable=False, index=True),
    Column("attribute", String, nullable=False),
    Column("value", Text, nullable=False),
    # A short value as a question would spell it, and the first quantity in a value.
    Column("spelling", String),
    Column("unit", String),
    Column("amount", Float),
    Column("is_demo", Boolean, nullable=False, index=True),
    Index("ix_triples_spelling", "spelling", "attribute"),
    Index("ix_triples_amount", "attribute", "unit", "amount"),
)

#: Pinned answers and promotions, each in the form that it has in the rules file.
answer_rules = Table(
    "answer_rules",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("definition", JSON, nullable=False),
)

#: The transcripts. A conversation is named by its channel and sender, as `rest:u1`.
messages = Table(
    "messages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation", String, nullable=False),
    Column("author", String, nullable=False),
    Column("text", Text, nullable=False),
    Column("extras", JSON, nullable=False),
    Column("channel_message_id", String),
    Column("reply_to", ForeignKey("messages.id"), index=True),
    Column("sent_at", Float, nullable=False),
    UniqueConstraint("conversation", "channel_message_id"),
    Index("ix_messages_transcript", "conversation", "id"),
)

#: The customers' messages that have been acknowledged, and have yet to have their turn.
inbox = Table(
    "inbox",
    metadata,
    Column("message", ForeignKey("messages.id"), primary_key=True),
    Column("customer", String),
)

#: The messages that have yet to reach their customer.
outbox = Table(
    "outbox",
    metadata,
    Column("message", ForeignKey("messages.id"), primary_key=True),
    Column("conversation", String, nullable=False, index=True),
)

#: What Rasa needs in order to go on with a conversation.
dialogue_states = Table(
    "dialogue_states",
    metadata,
    Column("conversation", String, primary_key=True),
    Column("events", JSON, nullable=False),
)

#: An alarm that will not ring again has no `due_at`, and stays a while to be snoozed.
alarms = Table(
    "alarms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation", String, nullable=False, index=True),
    Column("due_at", Float, index=True),
    Column("first_at", Float, nullable=False),
    Column("repeat", String),
    Column("note", Text, nullable=False),
    Column("rang_at", Float),
    Column("last_ring", ForeignKey("messages.id")),
    # A customer's "the second one" must never come to mean a newer alarm.
    sqlite_autoincrement=True,
)

#: Bookings, returns and the like: for staff to carry out, or carried out by the demo.
requests = Table(
    "requests",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", String, nullable=False, unique=True),
    Column("conversation", String, nullable=False),
    Column("customer", String),
    Column("owner", String, nullable=False, index=True),
    Column("task", String, nullable=False),
    Column("title", String, nullable=False),
    Column("summary", Text, nullable=False),
    Column("call", String, nullable=False),
    Column("subject", String, index=True),
    Column("details", JSON, nullable=False),
    Column("needs_approval", Boolean, nullable=False),
    Column("is_demo", Boolean, nullable=False),
    Column("state", String, nullable=False, index=True),
    Column("answer", Text, nullable=False),
    Column("filed_at", Float, nullable=False),
    sqlite_autoincrement=True,
)

#: The imported order sheet.
orders = Table(
    "orders",
    metadata,
    Column("number", String, primary_key=True),
    Column("phone", String, nullable=False, index=True),
    Column("customer", String, nullable=False, index=True),
    Column("details", JSON, nullable=False),
)

#: Recent pairs of an order number and a phone number that did not belong together.
wrong_tries = Table(
    "wrong_tries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation", String, nullable=False, index=True),
    Column("order", String, nullable=False, index=True),
    Column("phone", String, nullable=False),
    Column("tried_at", Float, nullable=False, index=True),
)

#: Imported stations. `city` is empty where the list does not give it.
stations = Table(
    "stations",
    metadata,
    Column("name", String, primary_key=True),
    Column("city", String, nullable=False),
)

#: What customers thought of single answers.
thumbs = Table(
    "thumbs",
    metadata,
    Column("message", ForeignKey("messages.id"), primary_key=True),
    Column("is_up", Boolean, nullable=False),
)

#: The pictures of messages, each under a name that cannot be guessed.
pictures = Table(
    "pictures",
    metadata,
    Column("name", String, primary_key=True),
    Column("conversation", String, nullable=False, index=True),
    Column("content", LargeBinary, nullable=False),
)

#: Staff. `seen_at` is when their desk was last open.
accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("login", String, nullable=False, unique=True),
    Column("name", String, nullable=False),
    Column("role", String, nullable=False),
    Column("password_hash", String, nullable=False),
    Column("is_disabled", Boolean, nullable=False),
    Column("is_away", Boolean, nullable=False),
    Column("seen_at", Float, nullable=False),
)

#: Staff who are logged in, by a digest of their cookie.
sessions = Table(
    "sessions",
    metadata,
    Column("digest", String, primary_key=True),
    Column("account", ForeignKey("accounts.id"), nullable=False, index=True),
    Column("expires_at", Float, nullable=False),
)

#: A conversation with no row that is `waiting` or with an `agent` belongs to the assistant.
handoffs = Table(
    "handoffs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation", String, nullable=False, index=True),
    Column("customer", String),
    Column("state", String, nullable=False, index=True),
    Column("reason", String, nullable=False),
    Column("topic", Text, nullable=False),
    Column("task", JSON, nullable=False),
    Column("contact", String, nullable=False),
    Column("is_message", Boolean, nullable=False),
    Column("expecting", String),
    Column("agent", ForeignKey("accounts.id")),
    Column("rating", Integer),
    Column("is_announced", Boolean, nullable=False, index=True),
    Column("asked_at", Float, nullable=False),
    Column("claimed_at", Float),
    Column("closed_at", Float),
    sqlite_autoincrement=True,
)

#: What staff write for each other. They stand apart from `messages`, which customers can read.
notes = Table(
    "notes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation", String, nullable=False, index=True),
    Column("author", ForeignKey("accounts.id"), nullable=False),
    Column("text", Text, nullable=False),
    Column("written_at", Float, nullable=False),
)

canned_replies = Table(
    "canned_replies",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("title", String, nullable=False),
    Column("text", Text, nullable=False),
)
