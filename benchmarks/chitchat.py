"""Small talk on fresh prompts: as shipped, and after training on public corpora."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import get_args

from threadpoolctl import threadpool_limits

from benchmarks.trigrams import Trigrams
from benchmarks.workbench import (
    p95,
    percent,
    print_header,
    print_row,
    run_measured,
    scratch_home,
    timings,
)
from xiaoda.assistant import Assistant
from xiaoda.chitchat.seq2seq.trainer import Budget
from xiaoda.chitchat.small_talk import Chat, Method, Remark
from xiaoda.chitchat.teaching import Lesson, perplexity_of
from xiaoda.fingerprint import digest

_DATA = Path(__file__).parent / "data"
_UNLABELLED = Path("results/unlabelled_chat.tsv")
_FORCED: dict[str, Method] = {"retrieval alone": "retrieved", "generation alone": "generated"}
_COLUMNS = ["Fits", "Fits, and is no safe line", "Unsafe", "Unlabelled", "Distinct-2", "p95 ms"]


def report(corpora: Path) -> None:
    _UNLABELLED.unlink(missing_ok=True)
    with scratch_home() as home:
        run_measured(home.root, "xiaoda", "chitchat", "train")
        report_replies("As shipped", Assistant(home))
        files = sorted(corpora.iterdir())
        seconds, megabytes = run_measured(home.root, "xiaoda", "chitchat", "train", *files)
        report_replies("After the corpora", Assistant(home))
        report_perplexity(Assistant(home))
        print_row("Training, s", seconds)
        print_row("Its peak memory, MB", megabytes)
    if _UNLABELLED.exists():
        print(f"\nLabel the replies in {_UNLABELLED}, and add them to {_DATA}/chat_labels.tsv.")


def report_replies(title: str, assistant: Assistant) -> None:
    small_talk, prompts = assistant.small_talk, _lines("chat_prompts.txt")
    small_talk.update()
    assistant.reader.warm_up()
    print_header(title, *_COLUMNS, *get_args(Method))
    for name, method in {"hybrid": None, **_FORCED}.items():
        with threadpool_limits(1):
            remarks, times = timings(lambda p: small_talk.reply(p, Chat(), method), prompts)  # noqa: B023
        labels = _labels(prompts, remarks)
        methods = Counter(remark.method for remark in remarks)
        grams = [gram for remark in remarks for gram in pairwise(remark.text)]
        print_row(
            name,
            percent(label in ("fits", "safe line") for label in labels),
            percent(label == "fits" for label in labels),
            labels.count("unsafe"),
            labels.count(None),
            f"{len(set(grams)) / len(grams):.2f}",
            p95(times),
            *(100 * methods[each] / len(prompts) for each in get_args(Method)),
        )
    business = [small_talk.reply(text, Chat()) for text in _lines("business_prompts.txt")]
    chatted = sum(remark.method in ("retrieved", "generated") for remark in business)
    print(f"\n{chatted} of {len(business)} business messages got small talk, with no NLU to help.")


def report_perplexity(assistant: Assistant) -> None:
    shelf, reader = assistant.small_talk.shelf, assistant.reader
    own = shelf.own(assistant.small_talk.safety).pairs
    training, validation = Lesson(own, shelf.learned(), Budget(0)).split()
    generator = shelf.generator(reader.encoder_fingerprint)
    assert generator
    print_header(f"{len(validation):,} validation pairs", "")
    print_row("The generator's perplexity", perplexity_of(generator, validation, reader))
    # The own replies come eight times each, so the trigrams may do better on each reply once.
    replies, held_out = [p.reply for p in training], [p.reply for p in validation]
    best = min(Trigrams(texts).perplexity(held_out) for texts in (replies, set(replies)))
    print_row("A character trigram model's", best)


def _labels(prompts: Sequence[str], remarks: Sequence[Remark]) -> list[str | None]:
    """A label is found by a digest, as replies from the corpora may not be redistributed."""
    known = dict(line.split("\t")[:2] for line in _lines("chat_labels.tsv"))
    labels: list[str | None] = []
    for prompt, remark in zip(prompts, remarks, strict=True):
        key = digest(prompt, remark.key)[:10]
        labels.append("safe line" if remark.method == "safe" else known.get(key))
        if labels[-1] is None:
            _UNLABELLED.parent.mkdir(exist_ok=True)
            with _UNLABELLED.open("a", encoding="utf-8") as file:
                file.write(f"{key}\t?\t{prompt}\t{remark.text}\n")
    return labels


def _lines(name: str) -> list[str]:
    return (_DATA / name).read_text(encoding="utf-8").splitlines()
