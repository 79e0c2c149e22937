"""Known values of each entity, as cues for the tagger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from xiaoda.nlu.cues import Cues, place_in
from xiaoda.nlu.utterance import Utterance

_SHORTEST, _LONGEST = 2, 16


class WordLists:
    def __init__(self, examples: Iterable[Utterance], lookups: Mapping[str, list[str]]) -> None:
        values = Counter(value for example in examples for value in _values(example))
        entities = {entity for _, entity in values}
        values.update((word, name) for name in entities for word in lookups.get(name, []))
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for (word, entity), count in sorted(values.items()):
            counts[word][entity] = count
        self._counts = dict(counts)

    def cues(self, utterance: Utterance) -> Cues:
        # A training example's own labels do not count, or the lists would seem never to fail.
        own = Counter(_values(utterance))
        text = utterance.text
        cues: Cues = [[] for _ in text]
        for start in range(len(text)):
            for end in range(start + _SHORTEST, min(start + _LONGEST, len(text)) + 1):
                for entity, count in self._counts.get(text[start:end], {}).items():
                    if count > own[text[start:end], entity]:
                        for offset, place in enumerate(place_in(start, end), start):
                            cues[offset] += [f"listed {place}", f"listed {place} of {entity}"]
        return cues


def _values(example: Utterance) -> list[tuple[str, str]]:
    return [(example.text[span.start : span.end], span.entity) for span in example.spans]
