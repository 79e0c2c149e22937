from pathlib import Path
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.text.lexicon import Lexicon
from xiaoda.text.normalize import normalize
from xiaoda.text.segment import Segmenter

from .component import Component, Kind, configured_path, register
from .messages import normalized


@register(Kind.MESSAGE_TOKENIZER, is_trainable=True)
class ChineseTokenizer(Component, Tokenizer):
    """jieba with a dictionary of its own. Each token has `pos` and `is_stop` in its data."""

    learned: Lexicon

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"word_lists": None, "intent_tokenization_flag": False, "intent_split_symbol": "_"}

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        Component.__init__(self, config, storage, resource)
        Tokenizer.__init__(self, config)

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> Lexicon:
        lexicon = Lexicon.read(configured_path(config, "word_lists", "data"))
        return Lexicon(lexicon.words, lexicon.stop_words)

    def train(self, training_data: TrainingData) -> Resource:
        return self.save(self.outside_inputs(self._config))

    def open(self, folder: Path | None) -> None:
        self._segmenter = Segmenter(self.learned)
        self._segmenter.words("预热")

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        text = normalized(message) if attribute == TEXT else normalize(message.get(attribute))
        return [
            Token(
                word.text,
                *text.to_original(word.start, word.end),
                data={"pos": word.part_of_speech, "is_stop": word.is_stop},
            )
            for word in self._segmenter.words(text.text)
        ]
