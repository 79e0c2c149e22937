"""Alarms are rows, not Rasa reminders, so that neither a restart nor a message loses one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import select

from xiaoda.dialogue.turn import Reply
from xiaoda.store.database import Database
from xiaoda.store.messages import is_waiting, post_replies
from xiaoda.store.schema import alarms
from xiaoda.time.repeats import next_occurrence
from xiaoda.time.spoken import spoken, spoken_repeat

MAX_ALARMS_A_CUSTOMER = 100
_LATE_SECONDS = 10
#: For so long after it rang, an alarm can be snoozed.
_SNOOZE_SECONDS = 3600


@dataclass(frozen=True)
class Alarm:
    """Times are local, with no zone."""

    #: When it rings next.
    due: datetime
    note: str = ""
    repeat: str | None = None
    #: Where a repeat counts from. A snooze moves `due` and leaves this.
    first: datetime | None = None
    id: int | None = None

    def after(self, moment: datetime) -> datetime | None:
        return next_occurrence(self.repeat, self.first or self.due, moment) if self.repeat else None

    def spoken_time(self, now: datetime) -> str:
        if not self.repeat:
            return spoken(self.due, now)
        repeat = spoken_repeat(self.repeat, self.first or self.due)
        return f"{repeat}，下一次是{spoken(self.due, now)}"

    def spoken(self, now: datetime) -> str:
        return self.spoken_time(now) + (f" {self.note}" if self.note else "")


class AlarmShelf:
    def __init__(self, database: Database, time_zone: str) -> None:
        self._database = database
        self._zone = ZoneInfo(time_zone)

    def pending(self, conversation: str) -> list[Alarm]:
        query = select(alarms).filter_by(conversation=conversation).where(alarms.c.due_at > 0)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(alarms.c.due_at, alarms.c.id))
            return [self._alarm(row, row.due_at) for row in rows]

    def just_rung(self, conversation: str, now: datetime) -> Alarm | None:
        """The alarm that rang last, with the time at which it did as `due`."""
        is_recent = alarms.c.rang_at > self._unix(now) - _SNOOZE_SECONDS
        query = select(alarms).filter_by(conversation=conversation).where(is_recent)
        with self._database.reading() as connection:
            row = connection.execute(query.order_by(alarms.c.rang_at.desc())).first()
        return row and self._alarm(row, row.rang_at)

    def add(self, conversation: str, alarm: Alarm) -> int | None:
        """Its id, or None if the customer has too many. The same alarm again is the same id."""
        row = self._row(alarm) | {"conversation": conversation}
        query = select(alarms).filter_by(conversation=conversation).where(alarms.c.due_at > 0)
        with self._database.writing() as connection:
            others = connection.execute(query).all()
            for other in others:
                if all(other._mapping[name] == row[name] for name in ("due_at", "note", "repeat")):
                    return other.id
            if len(others) >= MAX_ALARMS_A_CUSTOMER:
                return None
            return connection.execute(alarms.insert(), row).inserted_primary_key[0]

    def update(self, alarm: Alarm) -> None:
        with self._database.writing() as connection:
            connection.execute(alarms.update().filter_by(id=alarm.id), self._row(alarm))

    def remove(self, removed: list[Alarm]) -> None:
        with self._database.writing() as connection:
            connection.execute(alarms.delete().where(alarms.c.id.in_([a.id for a in removed])))

    def ring_due(self, now: datetime) -> None:
        """Move each due alarm to the outbox in one transaction, so that it rings exactly once."""
        at = self._unix(now)
        due = select(alarms).where(alarms.c.due_at <= at).order_by(alarms.c.due_at)
        with self._database.reading() as connection:
            if connection.execute(due.limit(1)).first() is None:
                return
        with self._database.writing() as connection:
            for row in connection.execute(due).all():
                alarm, message = self._alarm(row, row.due_at), row.last_ring
                # A repeating alarm that nobody collects must not fill the outbox for ever.
                if not (message and is_waiting(connection, message)):
                    ring = _ring(alarm, now).as_message()
                    [message] = post_replies(connection, row.conversation, [ring])
                again = alarm.after(now)
                rung = {"due_at": again and self._unix(again), "rang_at": at, "last_ring": message}
                connection.execute(alarms.update().filter_by(id=row.id), rung)
            is_spent = alarms.c.due_at.is_(None) & (alarms.c.rang_at < at - _SNOOZE_SECONDS)
            connection.execute(alarms.delete().where(is_spent))

    def _row(self, alarm: Alarm) -> dict[str, Any]:
        times = {"due_at": self._unix(alarm.due), "first_at": self._unix(alarm.first or alarm.due)}
        return times | {"note": alarm.note, "repeat": alarm.repeat}

    def _alarm(self, row: Any, due_at: float) -> Alarm:
        return Alarm(self._local(due_at), row.note, row.repeat, self._local(row.first_at), row.id)

    def _unix(self, moment: datetime) -> float:
        return moment.replace(tzinfo=self._zone).timestamp()

    def _local(self, unix_time: float) -> datetime:
        return datetime.fromtimestamp(unix_time, self._zone).replace(tzinfo=None)


def _ring(alarm: Alarm, now: datetime) -> Reply:
    about = f"：{alarm.note}" if alarm.note else "。"
    if (now - alarm.due).total_seconds() > _LATE_SECONDS:
        return Reply(f"抱歉，这条提醒来晚了。您定在{spoken(alarm.due, now)} 的闹钟{about}", "alarm")
    return Reply(f"⏰ {alarm.due:%H:%M} 到了，您的闹钟响了{about}", "alarm")
