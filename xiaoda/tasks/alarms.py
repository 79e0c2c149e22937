"""Alarms. They are rows, not Rasa reminders, so that neither a restart nor a message loses one."""

from datetime import datetime

from sqlalchemy import func, select

from xiaoda.dialogue.turn import Reply
from xiaoda.store.database import Database
from xiaoda.store.messages import post_replies
from xiaoda.store.schema import alarms
from xiaoda.time.spoken import spoken

MAX_ALARMS_A_CUSTOMER = 100
_LATE_SECONDS = 60


class Alarms:
    def __init__(self, database: Database) -> None:
        self._database = database

    def set(self, conversation: str, moment: datetime, note: str) -> bool:
        """False if the customer has too many. Setting the same alarm again changes nothing."""
        alarm = {"conversation": conversation, "due_at": moment.timestamp(), "note": note}
        counted = select(func.count()).select_from(alarms)
        with self._database.writing() as connection:
            if connection.scalar(counted.filter_by(**alarm)):
                return True
            if (
                connection.scalar(counted.filter_by(conversation=conversation))
                >= MAX_ALARMS_A_CUSTOMER
            ):
                return False
            connection.execute(alarms.insert(), alarm)
        return True

    def ring_due(self, now: datetime) -> None:
        """Move each due alarm to the outbox in one transaction, so that it rings exactly once."""
        is_due = alarms.c.due_at <= now.timestamp()
        due = select(alarms).where(is_due).order_by(alarms.c.due_at)
        with self._database.reading() as connection:
            if connection.execute(due.limit(1)).first() is None:
                return
        with self._database.writing() as connection:
            for alarm in connection.execute(due).all():
                ring = _ring(datetime.fromtimestamp(alarm.due_at, now.tzinfo), alarm.note, now)
                post_replies(connection, alarm.conversation, [ring.as_message()])
            connection.execute(alarms.delete().where(is_due))


def _ring(moment: datetime, note: str, now: datetime) -> Reply:
    about = f"：{note}" if note else "。"
    if (now - moment).total_seconds() > _LATE_SECONDS:
        return Reply(f"抱歉，这条提醒来晚了。您定在{spoken(moment, now)} 的闹钟{about}", "alarm")
    return Reply(f"⏰ {moment:%H:%M} 到了，您的闹钟响了{about}", "alarm")
