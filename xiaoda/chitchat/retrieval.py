"""Finding the replies that followed prompts like this one, with the FAQ's own ranker."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from more_itertools import map_reduce

from xiaoda.chitchat.business import BusinessDetector, business_examples
from xiaoda.chitchat.pair import Pair
from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.entry import Entry
from xiaoda.faq.memory_ranker import MemoryRanker
from xiaoda.faq.question import Question, QuestionReader

#: Every message is compared with every prompt, so a larger corpus is searched in a sample.
MAX_PROMPTS = 30_000
_REPLIES_OF_A_PROMPT = 4
#: The own pairs were written to fit, and in the assistant's voice; a corpus's only happened to.
#: So its best match counts for less than a good one of theirs.
_BEST_OWN_MATCH, _BEST_CORPUS_MATCH = 0.9, 0.4
_EXACT_LEAD = 0.05


class Retrieved(NamedTuple):
    #: How much better than by chance its prompts match the message.
    match: float
    reply: str


class ChatIndex:
    def __init__(
        self, own: Sequence[Pair], learned: Sequence[Pair], reader: QuestionReader
    ) -> None:
        self._rankers: list[tuple[MemoryRanker, float]] = []
        chat: list[Question] = []
        for pairs, ceiling in ((own, _BEST_OWN_MATCH), (learned, _BEST_CORPUS_MATCH)):
            entries = _entries(pairs)
            questions = reader.read_stored([text for each in entries for text in each.questions])
            if readable := [each for each in entries if each.question in questions]:
                self._rankers.append((MemoryRanker(readable, questions), ceiling))
            # A public corpus talks of prices and parcels too, so the own pairs show what chat is.
            chat = chat or list(questions.values())
        business = list(reader.read_stored(business_examples()).values())
        self.business = BusinessDetector(business, chat)

    def retrieve(self, asked: Question, table: CharacterTable) -> Iterator[Retrieved]:
        for ranker, ceiling in self._rankers:
            found = [(m.score - ranker.chance_score, m.entry) for m in ranker.rank(asked, table)]
            found = [(min(match, ceiling - _EXACT_LEAD), entry) for match, entry in found]
            if exact := ranker.exact(asked.characters):
                found.append((ceiling, exact))
            for match, entry in found:
                yield from (Retrieved(match, each) for each in entry.answer.split("\n"))


def _entries(pairs: Sequence[Pair]) -> list[Entry]:
    """Prompts that share several replies are one entry's wordings, and the ranker learns those."""
    replies = map_reduce(pairs, lambda pair: pair.prompt, lambda pair: pair.reply)
    prompts = list(replies)
    if len(prompts) > MAX_PROMPTS:
        prompts = random.Random(0).sample(prompts, MAX_PROMPTS)
    groups = map_reduce(prompts, lambda p: tuple(replies[p]) if len(replies[p]) > 1 else p)
    return [
        Entry(first, first, "\n".join(replies[first][:_REPLIES_OF_A_PROMPT]), tuple(others))
        for first, *others in groups.values()
    ]
