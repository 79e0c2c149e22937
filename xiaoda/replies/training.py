"""From past dialogues to a model in service."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from filelock import FileLock, Timeout
from more_itertools import chunked, flatten

from xiaoda.encoders.encoder import character_table
from xiaoda.encoders.prepare import Pretrained
from xiaoda.errors import XiaodaError
from xiaoda.home import Home
from xiaoda.progress import with_progress
from xiaoda.replies.archive import distinct, model_file, read_archive, write_archive
from xiaoda.replies.dialogue import PLACEHOLDER, Dialogue, Example, Turn, examples_of
from xiaoda.replies.fusion import fit_weights
from xiaoda.replies.masking import mask_dialogue
from xiaoda.replies.model import Model
from xiaoda.replies.network_training import train_matcher
from xiaoda.replies.precedents import Precedents
from xiaoda.replies.signals import Signals
from xiaoda.replies.wording import Meanings, encoded_turns, spelled, spelling
from xiaoda.settings import Settings

#: A suggestion's time and the model's size grow with this.
MAX_REPLIES = 50_000

#: When encoding must end, and when the network must, as shares of the budget.
_ENCODING_ENDS, _NETWORK_ENDS = 0.55, 0.85
_HELD_OUT_SHARE, _MAX_HELD_OUT = 0.1, 300
#: With fewer dialogues than this, all are learned from, and the signals get their usual weights.
_ENOUGH_TO_HOLD_OUT = 200


@dataclass(frozen=True)
class Outcome:
    dialogues: int
    new_dialogues: int
    #: Agents' replies in the kept dialogues, those of them in the model, and the different ones.
    replies: int
    learned: int
    different: int
    #: How often each placeholder was put into the dialogues that were given.
    masked: Counter[str]


def train(
    home: Home,
    settings: Settings,
    given: Sequence[Dialogue],
    minutes: float,
    *,
    alone: bool = False,
) -> Outcome:
    """Learn from the given dialogues and, unless `alone`, from all that were taught before."""
    encoder, table = Pretrained.for_sentences(settings), Pretrained.for_characters(settings)
    with _only_training(home):
        earlier = [] if alone else read_archive(home)
        masked = [_masked(dialogue) for dialogue in with_progress(given, "Masking")]
        kept = distinct(dialogue for dialogue in [*earlier, *masked] if examples_of([dialogue]))
        if not kept:
            raise XiaodaError(
                "There is no reply of an agent to learn from. Name a file of past dialogues: "
                "xiaoda replies train dialogues.jsonl"
            )
        meanings, characters = Meanings(encoder, {}), character_table(table)
        with suppress(XiaodaError):
            if before := Model.load(model_file(home), encoder):
                meanings.stored |= before.meanings

        started, budget = time.monotonic(), 60 * minutes
        lessons = _encoded(kept, meanings, started + _ENCODING_ENDS * budget)
        taught, held_out = _split(lessons)
        matcher = train_matcher(taught, meanings, started + _NETWORK_ENDS * budget)
        precedents = Precedents(taught, meanings)
        weights = fit_weights(Signals(meanings, characters, precedents, matcher), held_out)
        examples = taught + held_out
        if held_out:
            precedents = Precedents(examples, meanings)

        replies = [reply for _, reply in examples_of(kept)]
        written = {spelling(reply): reply for reply in replies}
        model = Model(
            precedents,
            matcher,
            weights,
            meanings={t: meanings.stored[t] for t in flatten(map(encoded_turns, examples))},
            written={reply: written[reply] for reply in precedents.replies},
        )
        # The dialogues go first: a model can be made again from them, but not they from it.
        write_archive(home, kept)
        model.save(model_file(home), encoder)
    return Outcome(
        dialogues=len(kept),
        new_dialogues=len(set(kept) - set(earlier)),
        replies=len(replies),
        learned=len(examples),
        different=len(precedents.replies),
        masked=_placeholders(masked) - _placeholders(given),
    )


@contextmanager
def _only_training(home: Home) -> Iterator[None]:
    try:
        lock = FileLock(home.state("replies.lock")).acquire(blocking=False)
    except Timeout:
        raise XiaodaError("Another `xiaoda replies train` is running here. Wait for it.") from None
    with lock:
        yield


def _masked(dialogue: Dialogue) -> Dialogue:
    texts = mask_dialogue([turn.text for turn in dialogue])
    return tuple(
        Turn(turn.author, text) for turn, text in zip(dialogue, texts, strict=True) if text
    )


def _placeholders(dialogues: Sequence[Dialogue]) -> Counter[str]:
    return Counter(flatten(PLACEHOLDER.findall(turn.text) for turn in flatten(dialogues)))


def _encoded(kept: list[Dialogue], meanings: Meanings, deadline: float) -> list[list[Example]]:
    """Each dialogue's spelled examples, newest first, as far as the limit and the time allow."""
    lessons, room = [], MAX_REPLIES
    for dialogue in reversed(kept):
        if not room:
            break
        lessons.append(spelled(examples_of([dialogue])[-room:]))
        room -= len(lessons[-1])
    for some in with_progress(list(chunked(flatten(lessons), 300)), "Encoding"):
        meanings.store(flatten(map(encoded_turns, some)))
        if time.monotonic() > deadline:
            break
    # What the last model had encoded costs no time, so a short budget never loses it.
    return [
        ready
        for lesson in lessons
        if (ready := [e for e in lesson if all(t in meanings.stored for t in encoded_turns(e))])
    ]


def _split(lessons: list[list[Example]]) -> tuple[list[Example], list[Example]]:
    """By whole dialogues, since one example's reply is in the next one's context."""
    shuffled = random.Random(0).sample(lessons, len(lessons))
    count = min(int(_HELD_OUT_SHARE * len(lessons)), _MAX_HELD_OUT)
    if len(lessons) < _ENOUGH_TO_HOLD_OUT:
        count = 0
    return list(flatten(shuffled[count:])), list(flatten(shuffled[:count]))
