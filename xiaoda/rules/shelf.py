"""Pinned answers and promotions in the database, where a change needs no retraining."""

import json
from collections.abc import Sequence

from sqlalchemy import select

from xiaoda.fingerprint import digest
from xiaoda.rules.book import AnswerRule
from xiaoda.store.database import Database, record_fact
from xiaoda.store.schema import answer_rules

_REVISION = "rules_revision"


class RuleShelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def revision(self) -> str | None:
        return self._database.fact(_REVISION)

    def rules(self) -> list[AnswerRule]:
        query = select(answer_rules.c.definition).order_by(answer_rules.c.position)
        with self._database.reading() as connection:
            return list(map(AnswerRule.parse_obj, connection.scalars(query)))

    def holds(self, rules: Sequence[AnswerRule]) -> bool:
        return self.rules() == list(rules)

    def replace(self, rules: Sequence[AnswerRule]) -> None:
        with self._database.writing() as connection:
            connection.execute(answer_rules.delete())
            if rows := [{"definition": json.loads(rule.json())} for rule in rules]:
                connection.execute(answer_rules.insert(), rows)
            record_fact(connection, _REVISION, digest(*rules))
