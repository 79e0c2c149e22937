"""The conductor of a running assistant, rebuilt whenever its tasks change."""

from xiaoda.assistant import Assistant
from xiaoda.dialogue.chatter import Chatter
from xiaoda.dialogue.responder import Responder
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.settings import Settings
from xiaoda.store.watch import watch
from xiaoda.tasks.catalog import tasks_that_are_on
from xiaoda.tasks.conductor import Conductor
from xiaoda.tasks.tickets import stations


class Service:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        #: Whether a turn may have to wait for another machine.
        self.may_wait = False
        self.reload()

    def follow(self) -> None:
        """`xiaoda demo off` must reach a running assistant, or it would go on making things up."""
        self._assistant.search.follow()
        self._assistant.graph.follow()
        self._assistant.small_talk.follow()
        watch("tasks", self._revision, self.reload)

    def reload(self) -> None:
        settings = Settings.read(self._assistant.home.settings_file)
        tasks = tasks_that_are_on(self._assistant, settings)
        titles = [task.title for task in tasks.values() if not task.is_a_part]
        assistant = self._assistant
        chatter = Chatter(assistant.small_talk, titles)
        responder = Responder(assistant.search, assistant.graph, chatter, settings)
        self._conductor = Conductor(tasks, responder)
        self.may_wait = bool(settings.shop_url or settings.tickets_url)

    def take_turn(self, heard: Heard, memory: Memory) -> list[Reply]:
        return self._conductor.take_turn(heard, memory, self._assistant.clock.local())

    def _revision(self) -> object:
        assistant = self._assistant
        edited_at = assistant.home.settings_file.stat().st_mtime
        return edited_at, assistant.is_demo(), assistant.database.fact(stations.REVISION)
