from pathlib import Path
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.nlu.constants import TOKENS_NAMES
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.fingerprint import digest_files
from xiaoda.nlu.subwords import load_vectors, train_vectors

from .component import Kind, VectorComponent, configured_path, register
from .messages import add_word_vectors, unsettled, words

_VECTORS_FILE = "vectors.bin"


@register(Kind.MESSAGE_FEATURIZER, is_trainable=True)
class FastTextFeaturizer(VectorComponent):
    """Subword vectors, trained on the examples unless `vectors` names a .bin or .vec file."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"vectors": None, "dimension": 48, "epochs": 20, "alias": "fasttext"}

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> object:
        return config["vectors"] and digest_files([configured_path(config, "vectors", "")])

    def train(self, training_data: TrainingData) -> Resource:
        sentences = [[word.text for word in words(each)] for each in training_data.nlu_examples]
        if any(sentences) and not self._config["vectors"]:
            with self._storage.write_to(self._resource) as folder:
                width, epochs = self._config["dimension"], self._config["epochs"]
                train_vectors(sentences, width, epochs, folder / _VECTORS_FILE)
        return self.save(None)

    def open(self, folder: Path | None) -> None:
        assert folder
        path = configured_path(self._config, "vectors", str(folder / _VECTORS_FILE))
        self._vectors = load_vectors(path) if path.exists() else None

    def process(self, messages: list[Message]) -> list[Message]:
        if self._vectors:
            for message in unsettled(messages):
                vectors = [self._vectors(each.text) for each in message.get(TOKENS_NAMES[TEXT], [])]
                add_word_vectors(message, vectors, self._config["alias"])
        return messages

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        self.process(training_data.training_examples)
        return training_data
