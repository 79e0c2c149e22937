from functools import cached_property
from pathlib import Path
from typing import Any

from rasa.shared.core.domain import Domain
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.core.training_data.structures import StoryGraph
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.shared.nlu.training_data.entities_parser import parse_training_example
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.tasks.declaration import Declaration, form_name, read_declarations

from .component import as_rasa_error


class TaskImporter(RasaFileImporter):
    """Rasa's own files, and an intent, examples, a form and rules for each file in data/tasks.

    Training on other data, as by `rasa train nlu -u FILE`, gets nothing of the tasks.
    """

    def __init__(
        self,
        config_file: str | None = None,
        domain_path: str | None = None,
        training_data_paths: list[str] | str | None = None,
    ) -> None:
        super().__init__(config_file, domain_path, training_data_paths)
        paths = training_data_paths or []
        self._folders = [
            Path(path, "tasks") for path in ([paths] if isinstance(paths, str) else paths)
        ]

    @cached_property
    def _tasks(self) -> list[Declaration]:
        with as_rasa_error():
            return [task for folder in self._folders for task in read_declarations(folder)]

    @cached_property
    def _examples(self) -> TrainingData:
        pairs = ((text, task.name) for task in self._tasks for text in task.file.examples)
        return TrainingData([parse_training_example(text, intent) for text, intent in pairs])

    def get_nlu_data(self, language: str | None = "en") -> TrainingData:
        return super().get_nlu_data(language).merge(self._examples)

    def get_domain(self) -> Domain:
        domain = super().get_domain()
        if not self._tasks:
            return domain
        forms = [form_name(task.name) for task in self._tasks]
        entities = sorted(self._examples.entities - set(domain.entities))
        added = {
            "intents": [task.name for task in self._tasks],
            "entities": [{name: {"influence_conversation": False}} for name in entities],
            "forms": {form: {"required_slots": []} for form in forms},
            "actions": forms,  # Listed here too, so that the action server runs them.
        }
        return Domain.from_dict(Domain.merge_domain_dicts(added, domain.as_dict()))

    def get_stories(self, exclusion_percentage: int | None = None) -> StoryGraph:
        rules = [rule for task in self._tasks for rule in _rules(task.name)]
        reader = YAMLStoryReader(self.get_domain(), "data/tasks")
        steps = reader.read_from_parsed_yaml({"version": "3.1", "rules": rules})
        return super().get_stories(exclusion_percentage).merge(StoryGraph(steps))


def _rules(task: str) -> list[dict[str, Any]]:
    form = form_name(task)
    return [
        {
            "rule": f"Start {form}",
            "steps": [{"intent": task}, {"action": form}, {"active_loop": form}],
        },
        {
            "rule": f"End {form}",
            "condition": [{"active_loop": form}],
            "steps": [{"action": form}, {"active_loop": None}],
        },
    ]
