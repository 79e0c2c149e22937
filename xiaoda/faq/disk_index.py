"""A large FAQ's questions on disk: by their words in tantivy, and by their meaning as bits."""

import pickle
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import faiss
import numpy as np
import tantivy
from more_itertools import chunked

from xiaoda.faq.entry import Entry
from xiaoda.faq.question import Question, QuestionReader
from xiaoda.progress import with_progress
from xiaoda.store.derived import DerivedFile
from xiaoda.text.normalize import bare

_SCHEMA = """
CREATE TABLE IF NOT EXISTS questions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    entry TEXT, typed TEXT, bare TEXT, signs BLOB, wording BLOB
);
CREATE INDEX IF NOT EXISTS by_entry ON questions (entry);
CREATE INDEX IF NOT EXISTS by_text ON questions (bare);
"""
_WRITER_BYTES = 100 * 2**20


@dataclass(frozen=True)
class Indexed:
    number: int
    entry_id: str
    typed: str
    question: Question


class DiskIndex:
    """One process at a time may `put`. The others go on searching, and see it after `refresh`."""

    def __init__(self, folder: Path, reader: QuestionReader) -> None:
        self.folder, self._reader = folder, reader
        self._file = DerivedFile(folder / "questions.db", _SCHEMA)
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("number", indexed=True, stored=True)
        builder.add_text_field("keywords", tokenizer_name="whitespace", index_option="freq")
        self._schema = builder.build()
        self._words = tantivy.Index(self._schema, path=str(folder))
        self._words.config_reader("manual")
        #: Numbers and signs as one pair, so that a search never sees one refreshed alone.
        self._meanings: tuple[np.ndarray, np.ndarray] | None = None

    def put(self, ids: Collection[str], entries: Iterable[Entry], count: int) -> None:
        """Drop the questions of these ids, and add those of about `count` entries."""
        writer = self._words.writer(_WRITER_BYTES, 1)
        dropped = list(self._file.read_for("SELECT number FROM questions WHERE entry IN", ids))
        self._file.write("DELETE FROM questions WHERE number = ?", dropped)
        for (number,) in dropped:
            writer.delete_documents_by_query(self._term("number", number))
        number = self.last_number()
        for batch in chunked(with_progress(entries, "Indexing", count), 1000):
            rows = []
            questions = self._reader.read_stored({t for entry in batch for t in entry.questions})
            for entry, typed in ((e, t) for e in batch for t in e.questions if t in questions):
                number, question = number + 1, questions[typed]
                wording = pickle.dumps(
                    [v for name, v in vars(question).items() if name != "tokens"]
                )
                rows.append((number, entry.id, typed, bare(typed), _signs(question).data, wording))
                document = tantivy.Document()
                document.add_integer("number", number)
                document.add_text("keywords", " ".join(question.keywords))
                writer.add_document(document)
            self._file.write("INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?)", rows)
        writer.commit()
        writer.wait_merging_threads()

    def last_number(self) -> int:
        return self._file.read("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0]

    def refresh(self) -> None:
        """The signs of dropped questions stay in memory, and are passed over if found."""
        self._words.reload()
        self._searcher = self._words.searcher()
        parts = [self._meanings] if self._meanings else []
        last = int(parts[0][0][-1]) if parts else 0
        rows = self._file.read("SELECT number, signs FROM questions WHERE number > ?", last)
        for batch in chunked(rows, 100_000):
            numbers, signs = zip(*batch, strict=True)
            bits = np.frombuffer(b"".join(signs), np.uint8).reshape(len(batch), -1)
            parts.append((np.array(numbers), bits))
        if parts:
            self._meanings = tuple(map(np.concatenate, zip(*parts, strict=True)))  # type: ignore[assignment]

    def by_words(self, asked: Question, count: int) -> list[int]:
        terms = [(tantivy.Occur.Should, self._term("keywords", each)) for each in asked.keywords]
        searcher = self._searcher
        hits = searcher.search(tantivy.Query.boolean_query(terms), count, count=False).hits
        return [searcher.doc(address)["number"][0] for _, address in hits]

    def by_meaning(self, asked: Question, count: int) -> list[int]:
        if not self._meanings:
            return []
        numbers, signs = self._meanings
        faiss.omp_set_num_threads(1)  # Its threads share out questions, and would spin on one.
        _, places = faiss.knn_hamming(_signs(asked)[None], signs, min(count, len(numbers)))
        return numbers[places[0]].tolist()

    def entries_asking(self, bare_text: str) -> list[str]:
        rows = self._file.read("SELECT entry FROM questions WHERE bare = ? LIMIT 100", bare_text)
        return [entry_id for (entry_id,) in rows]

    def questions(self, numbers: Sequence[int]) -> Iterator[Indexed]:
        query = "SELECT number, entry, typed, wording FROM questions WHERE number IN"
        rows = [(*row[:3], pickle.loads(row[3])) for row in self._file.read_for(query, numbers)]
        tokens = self._reader.encodings.of([wording[0] for *_, wording in rows])
        for number, entry_id, typed, wording in rows:
            wording.append(tokens[wording[0]])
            yield Indexed(number, entry_id, typed, Question(*wording))

    def _term(self, field: str, value: str | int) -> tantivy.Query:
        return tantivy.Query.term_query(self._schema, field, value, "freq")


def _signs(question: Question) -> np.ndarray:
    """The sentence vector in a bit for each value: few bits differ where the angle is small."""
    return np.packbits(question.tokens.levels.sum(axis=0, dtype=np.int32) > 0)
