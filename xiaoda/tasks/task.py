"""A task that is on: its declaration joined to the form that carries it out."""

from xiaoda.tasks.declaration import Declaration
from xiaoda.tasks.forms.form import Form
from xiaoda.tasks.forms.kinds import any_of
from xiaoda.tasks.forms.signals import gives_up


class Task:
    def __init__(self, declaration: Declaration, form: Form) -> None:
        file = declaration.file
        self.name = declaration.name
        self.title = file.title
        self.subject = file.subject
        self.is_a_part = bool(file.part_of)
        self.form = form
        self.keywords = any_of(file.keywords)
        self.follow_ups = any_of(file.follow_ups)
        self.offered_on = any_of(file.offered_on)
        self.own_words = "".join([file.title, *file.follow_ups])
        self._needs_a_keyword = bool(file.keywords)

    def may_be_meant_by(self, text: str) -> bool:
        return not self._needs_a_keyword or bool(self.keywords.search(text))

    def is_given_up_by(self, text: str) -> bool:
        return gives_up(text) or bool(self.form.giving_up and self.form.giving_up.search(text))
