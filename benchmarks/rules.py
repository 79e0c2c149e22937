"""The cost of matching a message, by the number of business rules."""

import random

from benchmarks.workbench import print_header, print_row, timed
from xiaoda.rules.book import AnswerRule
from xiaoda.rules.matcher import RuleMatcher
from xiaoda.text.lexicon import Lexicon
from xiaoda.text.segment import Segmenter


def report() -> None:
    chance = random.Random(0)

    def product() -> str:
        return "".join(chr(chance.randrange(0x4E00, 0x5E00)) for _ in range(4))

    rules = [
        AnswerRule(phrases=[product()], patterns=[f"怎么|如何 * 退 {product()}"], answer="可以退。")
        for _ in range(10_000)
    ]
    # One message in ten fires a rule; all hold the words that every pattern shares.
    names = [rules[n % 10].patterns[0][-4:] if n % 10 == 0 else product() for n in range(3000)]
    segmenter = Segmenter(Lexicon.read())
    messages = [segmenter.words(f"请问怎么才能退{name}呢") for name in names]
    print_header("Business rules", "Median µs a message")
    for count in (10, 10_000):
        print_row(count, 1000 * timed(RuleMatcher(rules[:count]).match, messages)[1])
