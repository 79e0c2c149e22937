"""Answer queries.jsonl from kb.jsonl with another tool, used as its own docs show.

It runs in that tool's environment, and so imports nothing of Xiaoda.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

#: From a question to the number of a stored one.
Search = Callable[[str], int]


def with_bm25s(stored: list[str]) -> Search:
    import bm25s
    import jieba

    index = bm25s.BM25()
    index.index(list(map(jieba.lcut, stored)), show_progress=False)
    return lambda text: int(index.get_scores(jieba.lcut(text)).argmax())


def with_sentence_transformers(stored: list[str]) -> Search:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    vectors = model.encode(stored, normalize_embeddings=True, convert_to_tensor=True)
    return lambda text: int((vectors @ model.encode(text, convert_to_tensor=True)).argmax())


def with_chatterbot(stored: list[str]) -> Search:
    import jieba
    from chatterbot import ChatBot, languages
    from chatterbot.tagging import LowercaseTagger
    from chatterbot.trainers import ListTrainer

    # Its default tagger needs a trained spaCy pipeline, which is not on PyPI for Chinese. This one
    # looks for words between spaces.
    def spaced(text: str) -> str:
        return " ".join(jieba.cut(text))

    bot = ChatBot(
        "rival",
        tagger=LowercaseTagger,
        tagger_language=languages.CHI,
        read_only=True,
        database_uri=None,
    )
    trainer = ListTrainer(bot, show_training_progress=False)
    for number, question in enumerate(stored):
        trainer.train([spaced(question), f"#{number}"])

    def search(text: str) -> int:
        reply = bot.get_response(spaced(text)).text
        return int(reply[1:]) if reply.startswith("#") else 0

    return search


def main(tool: str) -> None:
    entries, queries = (
        list(map(json.loads, Path(name).read_bytes().splitlines()))
        for name in ("kb.jsonl", "queries.jsonl")
    )
    stored = [(e["id"], text) for e in entries for text in (e["question"], *e.get("similar", []))]
    tools = {
        "bm25s": with_bm25s,
        "sentence-transformers": with_sentence_transformers,
        "ChatterBot": with_chatterbot,
    }
    search = tools[tool]([text for _, text in stored])
    found, seconds = [], []
    for query in queries:
        started = time.perf_counter()
        found.append(stored[search(query["text"])][0])
        seconds.append(time.perf_counter() - started)
    Path("found.json").write_text(json.dumps([found, 1000 * median(seconds)]))


if __name__ == "__main__":
    main(sys.argv[1])
