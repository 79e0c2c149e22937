"""Finding the rules that a message fires, in a time that does not grow with their number.

spaCy's PhraseMatcher is a trie, but its Matcher tries every pattern on every token. So each
pattern is filed under its rarest fixed word, and tried only when the trie has seen that word.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from spacy.matcher import Matcher, PhraseMatcher
from spacy.tokens import Doc
from spacy.vocab import Vocab

from xiaoda.rules.book import Rule
from xiaoda.rules.patterns import TOKEN, tokens_of, wordings
from xiaoda.text.segment import Word

AnyRule = TypeVar("AnyRule", bound=Rule)


class RuleMatcher(Generic[AnyRule]):
    def __init__(self, rules: Sequence[AnyRule]) -> None:
        self._rules = rules
        self._vocab = Vocab()
        self._uses: dict[tuple[str, ...], list[tuple[str, int]]] = defaultdict(list)
        for number, rule in enumerate(rules):
            for use in ("phrases", "exactly", "unless"):
                for phrase in getattr(rule, use):
                    self._uses[tokens_of(phrase)].append((use, number))

        numbered = [
            (number, wording)
            for number, rule in enumerate(rules)
            for pattern in rule.patterns
            for wording in wordings(pattern)
        ]
        counts = Counter(literal for _, wording in numbered for literal in wording.literals)
        self._patterns: dict[tuple[str, ...], Matcher] = {}
        for number, wording in numbered:
            anchor = min(wording.literals, key=counts.__getitem__)
            if anchor not in self._patterns:
                self._patterns[anchor] = Matcher(self._vocab, validate=False)
            self._patterns[anchor].add(str(number), [wording.pattern])

        self._trie = PhraseMatcher(self._vocab)
        phrases = {*self._uses, *self._patterns}
        self._trie.add("phrase", [Doc(self._vocab, words=list(phrase)) for phrase in phrases])

    def match(self, words: Iterable[Word]) -> list[AnyRule]:
        """The rules that fire: the one with the longest match first, then in their own order."""
        tokens = [(token, word) for word in words for token in TOKEN.findall(word.text)]
        if not (tokens and self._rules):
            return []
        # Without a memory zone, the vocabulary would keep every order number it ever saw.
        with self._vocab.memory_zone():
            lengths = self._match_lengths(tokens)
        return [self._rules[n] for n in sorted(lengths, key=lambda n: (-lengths[n], n))]

    def _match_lengths(self, tokens: list[tuple[str, Word]]) -> dict[int, int]:
        texts = [text for text, _ in tokens]
        doc = Doc(self._vocab, words=texts, tags=[word.part_of_speech for _, word in tokens])
        matches, vetoed, anchors = [], set(), set()
        for _, start, end in self._trie(doc):
            phrase = tuple(texts[start:end])
            anchors.add(phrase)
            for use, number in self._uses.get(phrase, []):
                if use == "unless":
                    vetoed.add(number)
                elif use == "phrases" or all(w.is_stop for _, w in tokens[:start] + tokens[end:]):
                    matches.append((end - start, number))
        for anchor in anchors & self._patterns.keys():
            for key, start, end in self._patterns[anchor](doc):
                matches.append((end - start, int(self._vocab.strings[key])))
        return {number: length for length, number in sorted(matches) if number not in vetoed}
