"""The tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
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

faq_entries = Table(
    "faq_entries",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("question", Text, nullable=False),
    Column("similar", JSON, nullable=False),
    Column("answer", Text, nullable=False),
    Column("category", String, nullable=False),
    Column("is_demo", Boolean, nullable=False),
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

#: The alarms that have yet to ring.
alarms = Table(
    "alarms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation", String, nullable=False, index=True),
    Column("due_at", Float, nullable=False, index=True),
    Column("note", Text, nullable=False),
)
