import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.nlu.constants import TOKENS_NAMES
from rasa.shared.nlu.constants import FEATURE_TYPE_SEQUENCE, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.encoders.encoder import Encoder
from xiaoda.encoders.prepare import Pretrained
from xiaoda.home import Home
from xiaoda.progress import with_progress
from xiaoda.settings import Settings

from .component import Kind, VectorComponent, register
from .messages import CHARACTERS, add_word_vectors, normalized, unsettled


@register(Kind.MESSAGE_FEATURIZER, is_trainable=True)
class EncoderFeaturizer(VectorComponent):
    """Vectors from a pretrained encoder: `model`, or else the setting `character_encoder`."""

    #: The encoder's name and depth. They stay with the model, whose classifiers need just these.
    learned: tuple[str, int | None]

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"model": None, "layers": None, "alias": "encoder"}

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> str:
        return _pretrained(config["model"], config["layers"]).fingerprint

    def train(self, training_data: TrainingData) -> Resource:
        pretrained = _pretrained(self._config["model"], self._config["layers"])
        return self.save((pretrained.name, pretrained.layers))

    def open(self, folder: Path | None) -> None:
        self._encoder = Encoder(_pretrained(*self.learned))

    def process(self, messages: list[Message]) -> list[Message]:
        for message in unsettled(messages):
            self._featurize(message)
        return messages

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs = [pool.submit(self._featurize, each) for each in training_data.training_examples]
            for job in with_progress(jobs, "Encoding examples"):
                job.result()
        return training_data

    def _featurize(self, message: Message) -> None:
        text, alias = normalized(message), self._config["alias"]
        if not text.text:
            return
        characters = self._encoder.characters(text.text)
        message.add_features(Features(characters, FEATURE_TYPE_SEQUENCE, CHARACTERS, alias))
        tokens = message.get(TOKENS_NAMES[TEXT], [])
        spans = (text.from_original(token.start, token.end) for token in tokens)
        # Another tokenizer may make a token of a space, which normalising has dropped.
        vectors = [characters[start:end].sum(axis=0) / max(end - start, 1) for start, end in spans]
        add_word_vectors(message, vectors, alias)


def _pretrained(name: str | None, layers: int | None) -> Pretrained:
    usual = Pretrained.for_characters(Settings.read(Home().settings_file))
    return replace(usual, name=name or usual.name, layers=layers or usual.layers)
