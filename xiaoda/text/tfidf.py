"""TF-IDF that weighs one text in microseconds; scikit-learn's takes 0.4 ms a call."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, pairwise

import numpy as np
from scipy import sparse


class Tfidf:
    def __init__(self, documents: Sequence[Iterable[Hashable]]) -> None:
        counts = Counter(term for document in documents for term in dict.fromkeys(document))
        self._columns = {term: column for column, term in enumerate(counts)}
        # The last weight is that of a term which no document has.
        frequencies = np.array([*counts.values(), 0])
        self._idf = np.log((len(documents) + 2) / (frequencies + 1)).astype(np.float32) + 0.5

    def __len__(self) -> int:
        return len(self._columns)

    def rarity(self, terms: Iterable[Hashable]) -> np.ndarray:
        return self._idf[[self._columns.get(term, -1) for term in terms]]

    def weigh(self, terms: Iterable[Hashable]) -> tuple[np.ndarray, np.ndarray]:
        """Columns and weights. Unknown terms add to the norm, so a foreign text weighs little."""
        counts = Counter(terms)
        columns = np.array([self._columns.get(term, -1) for term in counts], np.int32)
        repeats = np.array([1 + math.log(count) for count in counts.values()], np.float32)
        weights = repeats * self._idf[columns]
        weights /= math.sqrt(weights @ weights) or 1
        known = columns >= 0
        return columns[known], weights[known]

    def cosines(self, terms: Sequence[str], documents: Sequence[Sequence[str]]) -> np.ndarray:
        """With a few documents, which need not be among those that were counted."""
        texts = [terms, *documents]
        places = {term: n for n, term in enumerate(dict.fromkeys(chain(*texts)))}
        counts = np.zeros((len(texts), len(places)))
        rows = np.repeat(np.arange(len(texts)), list(map(len, texts)))
        np.add.at(counts, (rows, np.array([places[term] for term in chain(*texts)])), 1)
        weights = ((counts > 0) + np.log(counts.clip(1))) * self.rarity(places)
        weights /= np.linalg.norm(weights, axis=1, keepdims=True)
        return weights[1:] @ weights[0]

    def matrix(self, documents: Iterable[Iterable[Hashable]]) -> sparse.csr_matrix:
        columns, weights = zip(*map(self.weigh, documents), strict=True)
        starts = np.cumsum([0, *map(len, columns)])
        cells = (np.concatenate(weights), np.concatenate(columns), starts)
        return sparse.csr_matrix(cells, shape=(len(columns), len(self)))


class Cosines:
    """A text's TF-IDF cosine with each of the documents, by an inverted index."""

    def __init__(self, documents: list[list[str]]) -> None:
        self._tfidf = Tfidf(documents)
        self.rows = self._tfidf.matrix(documents)
        self._postings = self.rows.T.tocsr()

    def __call__(self, terms: list[str]) -> np.ndarray:
        cosines = np.zeros(self.rows.shape[0], np.float32)
        postings = self._postings
        for column, weight in zip(*self._tfidf.weigh(terms), strict=True):
            span = slice(postings.indptr[column], postings.indptr[column + 1])
            cosines[postings.indices[span]] += weight * postings.data[span]
        return cosines


def bigrams(items: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(items)]


def character_grams(text: str) -> list[str]:
    return [*text, *bigrams(text)]
