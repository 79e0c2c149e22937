"""What Xiaoda's NLU components have in common."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.shared.exceptions import InvalidConfigException

from xiaoda.errors import XiaodaError
from xiaoda.fingerprint import digest, digest_code, digest_files

register = DefaultV1Recipe.register
Kind = DefaultV1Recipe.ComponentType

_LEARNED_FILE = "learned.pickle"


class Component(GraphComponent):
    """Keeps what training makes in `learned`, which is saved with the model and loaded from it."""

    learned: Any = None

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        self._config = config
        self._storage = storage
        self._resource = resource

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Component:
        if unknown := config.keys() - cls.get_default_config().keys():
            raise InvalidConfigException(
                f"{cls.__name__} has no option {', '.join(sorted(unknown))}. "
                f"Its options are: {', '.join(cls.get_default_config()) or 'none'}."
            )
        return cls(config, model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **_: Any,
    ) -> Component:
        component = cls.create(config, model_storage, resource, execution_context)
        with as_rasa_error():
            if not hasattr(cls, "train"):
                component.open(None)
                return component
            with model_storage.read_from(resource) as folder:
                component.learned = pickle.loads((folder / _LEARNED_FILE).read_bytes())
                component.open(folder)
        return component

    def open(self, folder: Path | None) -> None:
        """Get ready for messages. Rasa deletes the model's folder afterwards."""

    def save(self, learned: Any) -> Resource:
        with self._storage.write_to(self._resource) as folder:
            (folder / _LEARNED_FILE).write_bytes(pickle.dumps(learned))
        return self._resource

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        """Rasa's cache sees only the component's class: not its engine, nor the files it reads."""
        adapters = digest_files(sorted(Path(__file__).parent.glob("*.py")))
        with as_rasa_error():
            inputs = cls.outside_inputs(cls.get_default_config() | config)
        return digest(adapters, digest_code("text", "encoders", "nlu", "rules"), inputs)

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> object:
        """Something whose repr changes when a file that the component reads does."""
        return None


class VectorComponent(Component, DenseFeaturizer):
    """Rasa's own classifiers accept vectors only from a component of this class."""

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        """`create` has checked it."""


@contextmanager
def as_rasa_error() -> Iterator[None]:
    """Rasa prints its own errors as one line, and any other with a traceback."""
    try:
        yield
    except XiaodaError as error:
        raise InvalidConfigException(str(error)) from error


def configured_path(config: dict[str, Any], option: str, usual: str) -> Path:
    """The usual place may be missing; one that the option names may not."""
    if config[option] and not Path(config[option]).exists():
        raise XiaodaError(f"{config[option]}: does not exist. Correct `{option}` in config.yml.")
    return Path(config[option] or usual)
