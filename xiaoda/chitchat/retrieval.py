"""Finding the replies that followed prompts like this one, with the FAQ's recall and matching."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from more_itertools import map_reduce

from xiaoda.chitchat.business import BusinessDetector, business_examples
from xiaoda.chitchat.pair import Pair
from xiaoda.faq.matching import Matcher
from xiaoda.faq.question import Question, QuestionReader
from xiaoda.faq.recall import Recall, best

#: Every message is compared with every prompt. A larger corpus is searched in a sample.
MAX_PROMPTS = 50_000
_RECALLED = 10
_REPLIES_OF_A_PROMPT = 3


@dataclass(frozen=True)
class Retrieved:
    reply: str
    #: How well its prompts match the message; 0.75 is word for word.
    match: float
    is_own: bool


class ChatIndex:
    def __init__(
        self, own: Sequence[Pair], learned: Sequence[Pair], reader: QuestionReader
    ) -> None:
        replies = map_reduce([*own, *learned], lambda pair: pair.prompt, lambda pair: pair.reply)
        own_prompts = dict.fromkeys(pair.prompt for pair in own)
        others = [prompt for prompt in replies if prompt not in own_prompts]
        random.Random(0).shuffle(others)
        questions = reader.read_stored([*own_prompts, *others][:MAX_PROMPTS])
        self._prompts = list(questions)
        self._replies = [replies[prompt][:_REPLIES_OF_A_PROMPT] for prompt in questions]
        self._own_replies = {pair.reply for pair in own}
        #: The own prompts come first.
        self._own_count = sum(prompt in own_prompts for prompt in questions)
        stored = list(questions.values())
        self._matcher = Matcher(stored)
        self._recall = Recall(stored, self._matcher)
        # A public corpus talks of prices and parcels too, so the own pairs show what chat is.
        business = list(reader.read_stored(business_examples()).values())
        self.business = BusinessDetector(business, stored[: self._own_count] or stored)

    def retrieve(self, asked: Question, reader: QuestionReader) -> list[Retrieved]:
        """Best first."""
        likeness = self._recall.likeness(asked)
        recalled = {*best(likeness.bm25, _RECALLED // 2), *best(likeness.overall, _RECALLED)}
        if self._own_count:
            recalled |= {*best(likeness.overall[: self._own_count], _RECALLED)}
        places = sorted(recalled)
        questions = reader.read_stored([self._prompts[place] for place in places])
        stored = [questions[self._prompts[place]] for place in places]
        matches = self._matcher.matches(
            asked, stored, np.zeros(len(stored)), reader.character_table
        )
        found: dict[str, Retrieved] = {}
        for match, place in sorted(zip(matches.tolist(), places, strict=True), reverse=True):
            for reply in self._replies[place]:
                found.setdefault(reply, Retrieved(reply, match, reply in self._own_replies))
        return list(found.values())
