"""Knowledge, transcripts, the outbox, dialogue states, and what the tasks keep."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "facts",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.create_table(
        "versions",
        sa.Column("shelf", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("token", sa.String, nullable=False),
        sa.Column("source", sa.String, nullable=False),
        sa.Column("is_undone", sa.Boolean, nullable=False),
    )
    op.create_table(
        "faq_entries",
        sa.Column("key", sa.Integer, primary_key=True),
        sa.Column("born", sa.Integer, nullable=False, index=True),
        sa.Column("died", sa.Integer, index=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("id", sa.String, nullable=False, index=True),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("bare_question", sa.Text, nullable=False, index=True),
        sa.Column("similar", sa.JSON, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("category", sa.String, nullable=False),
        sa.Column("is_demo", sa.Boolean, nullable=False),
        sa.Index("ix_faq_entries_order", "is_demo", "position"),
    )
    op.create_table(
        "triples",
        sa.Column("key", sa.Integer, primary_key=True),
        sa.Column("born", sa.Integer, nullable=False, index=True),
        sa.Column("died", sa.Integer, index=True),
        sa.Column("thing", sa.String, nullable=False, index=True),
        sa.Column("attribute", sa.String, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.Column("spelling", sa.String),
        sa.Column("unit", sa.String),
        sa.Column("amount", sa.Float),
        sa.Column("is_demo", sa.Boolean, nullable=False, index=True),
        sa.Index("ix_triples_spelling", "spelling", "attribute"),
        sa.Index("ix_triples_amount", "attribute", "unit", "amount"),
    )
    op.create_table(
        "answer_rules",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("definition", sa.JSON, nullable=False),
    )
    op.create_table(
        "messages",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("conversation", sa.String, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("extras", sa.JSON, nullable=False),
        sa.Column("channel_message_id", sa.String),
        sa.Column("reply_to", sa.Integer, sa.ForeignKey("messages.id"), index=True),
        sa.Column("sent_at", sa.Float, nullable=False),
        sa.UniqueConstraint("conversation", "channel_message_id"),
    )
    op.create_table(
        "outbox",
        sa.Column("message", sa.Integer, sa.ForeignKey("messages.id"), primary_key=True),
        sa.Column("conversation", sa.String, nullable=False, index=True),
    )
    op.create_table(
        "dialogue_states",
        sa.Column("conversation", sa.String, primary_key=True),
        sa.Column("events", sa.JSON, nullable=False),
    )
    op.create_table(
        "alarms",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("conversation", sa.String, nullable=False, index=True),
        sa.Column("due_at", sa.Float, index=True),
        sa.Column("first_at", sa.Float, nullable=False),
        sa.Column("repeat", sa.String),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("rang_at", sa.Float),
        sa.Column("last_ring", sa.Integer, sa.ForeignKey("messages.id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "requests",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("conversation", sa.String, nullable=False),
        sa.Column("customer", sa.String),
        sa.Column("owner", sa.String, nullable=False, index=True),
        sa.Column("task", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("call", sa.String, nullable=False),
        sa.Column("subject", sa.String, index=True),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("needs_approval", sa.Boolean, nullable=False),
        sa.Column("is_demo", sa.Boolean, nullable=False),
        sa.Column("state", sa.String, nullable=False, index=True),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("filed_at", sa.Float, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "orders",
        sa.Column("number", sa.String, primary_key=True),
        sa.Column("phone", sa.String, nullable=False, index=True),
        sa.Column("customer", sa.String, nullable=False, index=True),
        sa.Column("details", sa.JSON, nullable=False),
    )
    op.create_table(
        "wrong_tries",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("conversation", sa.String, nullable=False, index=True),
        sa.Column("order", sa.String, nullable=False, index=True),
        sa.Column("phone", sa.String, nullable=False),
        sa.Column("tried_at", sa.Float, nullable=False, index=True),
    )
    op.create_table(
        "stations",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("city", sa.String, nullable=False),
    )
