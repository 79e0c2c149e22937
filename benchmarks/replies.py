"""Reply selection on the E-commerce Dialogue Corpus, and the time that suggestions take."""

from pathlib import Path
from statistics import median

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.workbench import (
    p95,
    percent,
    print_header,
    print_row,
    read_json_lines,
    run_measured,
    scratch_home,
    timings,
)
from xiaoda.replies.ranker import Ranker
from xiaoda.replies.reading import read_dialogues
from xiaoda.replies.signals import SIGNALS
from xiaoda.replies.suggester import Suggester
from xiaoda.replies.wording import spelling
from xiaoda.settings import Settings


def report(select_folder: Path) -> None:
    dialogues = (select_folder / "ecd" / "dialogues.jsonl").resolve()
    tests = read_json_lines(select_folder / "ecd" / "test.jsonl")
    trials = [(test["context"], test["candidates"]) for test in tests]
    turns = [turn.text for dialogue in read_dialogues(dialogues) for turn in dialogue]

    scores = {"TF-IDF of characters and their pairs": _tfidf_scores(turns, trials)}
    with scratch_home() as home:
        settings = Settings.read(home.settings_file)
        untrained = Ranker(home, settings)
        scores["Xiaoda, before any training"] = np.array([untrained.scores(*t) for t in trials])

        seconds, megabytes = run_measured(home.root, "xiaoda", "replies", "train", dialogues)
        suggester = Suggester(home, settings)
        _, [loading] = timings(suggester.suggest, [["你好"]])
        _, milliseconds = timings(suggester.suggest, (context for context, _ in trials))

        ranker = Ranker(home, settings)
        signals = np.array([ranker.signals(*trial) for trial in trials])
        scores |= {f"Alone: {name}": signals[..., n] for n, name in enumerate(SIGNALS)}
        scores["Xiaoda, all signals fused"] = np.array([ranker.scores(*t) for t in trials])

    # Agents paste stock replies, so a right reply is often among the taught ones word for word,
    # and a wrong one seldom. The second column is free of that help.
    taught = set(map(spelling, turns))
    right = [test["right"] for test in tests]
    is_new = np.array([spelling(test["candidates"][test["right"]]) not in taught for test in tests])
    print_header("R10@1", f"All {len(tests)}", f"The {is_new.sum()} whose right reply is new")
    for name, table in scores.items():
        wins = _wins(table, right)
        print_row(name, percent(wins), percent(wins[is_new]))

    print_header(
        "Training s", "Training MB", "First call ms", "Three suggestions, median ms", "p95"
    )
    print_row(seconds, megabytes, loading, median(milliseconds), p95(milliseconds))


def _tfidf_scores(turns: list[str], trials: list[tuple[list[str], list[str]]]) -> np.ndarray:
    weigh = TfidfVectorizer(analyzer="char", ngram_range=(1, 2)).fit(turns).transform
    return np.array(
        [(weigh(offered) @ weigh([" ".join(said)]).T).toarray()[:, 0] for said, offered in trials]
    )


def _wins(scores: np.ndarray, right: list[int]) -> np.ndarray:
    """Whether the right reply is ahead of every other. A tie is a miss."""
    own = scores[np.arange(len(scores)), right]
    return (scores >= own[:, None]).sum(axis=1) == 1
