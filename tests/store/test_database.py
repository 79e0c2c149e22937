import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from xiaoda.errors import XiaodaError
from xiaoda.store.database import Database, record_fact
from xiaoda.store.messages import post_replies, take_waiting
from xiaoda.store.schema import metadata


def test_the_migrations_make_the_schema(database):
    with database.reading() as connection:
        assert (
            compare_metadata(
                MigrationContext.configure(
                    connection, opts={"include_name": lambda name, *_: name != "sqlite_sequence"}
                ),
                metadata,
            )
            == []
        )


def test_a_failed_transaction_leaves_nothing(database):
    with pytest.raises(KeyError), database.writing() as connection:
        record_fact(connection, "half", "done")
        raise KeyError
    assert database.fact("half") is None


def test_a_database_from_a_later_release_is_refused(database, tmp_path):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(XiaodaError, match="newer Xiaoda"):
        Database(tmp_path / "test.db")


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "bad.db").write_text("not a database" * 100)
    with pytest.raises(XiaodaError, match=r"bad\.db: cannot be opened"):
        Database(tmp_path / "bad.db")


def test_a_database_of_schema_001_opens_whole(tmp_path):
    config = Config()
    config.set_main_option("script_location", "xiaoda.store:migrations")
    with create_engine(f"sqlite:///{tmp_path}/old.db", future=True).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "001")
        post_replies(connection, "rest:a", [{"text": "闹钟响了"}])
    with Database(tmp_path / "old.db").writing() as connection:
        assert list(take_waiting(connection, "rest:a").values()) == [{"text": "闹钟响了"}]
        assert connection.execute(metadata.tables["handoffs"].select()).all() == []
