"""Putting an assistant's tasks together from its files, its settings and its demo switch."""

from collections.abc import Callable
from dataclasses import dataclass

from xiaoda.assistant import Assistant
from xiaoda.errors import XiaodaError
from xiaoda.settings import Settings
from xiaoda.tasks.alarms.changing import CancelAlarm, ChangeAlarm, SnoozeAlarm
from xiaoda.tasks.alarms.setting import ListAlarms, SetAlarm
from xiaoda.tasks.alarms.shelf import AlarmShelf
from xiaoda.tasks.backends.http import HttpService
from xiaoda.tasks.backends.ledger import Ledger
from xiaoda.tasks.declaration import (
    Declaration,
    names_that_are_on,
    read_declarations,
    require_known,
)
from xiaoda.tasks.forms.form import Form
from xiaoda.tasks.shop.backend import Shop
from xiaoda.tasks.shop.demo import DemoShop
from xiaoda.tasks.shop.form import DeclaredForm
from xiaoda.tasks.shop.http import HttpShop
from xiaoda.tasks.shop.ownership import Ownership
from xiaoda.tasks.shop.shelf import OrderShelf
from xiaoda.tasks.shop.spec import FormSpec
from xiaoda.tasks.shop.staffed import StaffedShop
from xiaoda.tasks.shop.tries import Tries
from xiaoda.tasks.task import Task
from xiaoda.tasks.tickets.backend import Tickets
from xiaoda.tasks.tickets.booking import BookTicket
from xiaoda.tasks.tickets.bookings import ChangeTicket, ListTickets, RefundTicket
from xiaoda.tasks.tickets.demo import DemoTickets
from xiaoda.tasks.tickets.gazetteer import Gazetteer
from xiaoda.tasks.tickets.http import HttpTickets
from xiaoda.tasks.tickets.staffed import StaffedTickets
from xiaoda.tasks.tickets.stations import StationShelf
from xiaoda.yaml_file import checked

_ALARM_FORMS: dict[str, Callable[[AlarmShelf], Form]] = {
    "alarm_set": SetAlarm,
    "alarm_list": ListAlarms,
    "alarm_change": ChangeAlarm,
    "alarm_snooze": SnoozeAlarm,
    "alarm_cancel": CancelAlarm,
}
_TICKET_FORMS: dict[str, Callable[[Tickets, Gazetteer], Form]] = {
    "ticket": BookTicket,
    "ticket_list": ListTickets,
    "ticket_change": ChangeTicket,
    "ticket_refund": RefundTicket,
}


@dataclass(frozen=True)
class Backends:
    shop: Shop
    tickets: Tickets

    @classmethod
    def of(cls, assistant: Assistant, settings: Settings) -> "Backends":
        """A back end whose URL is set is used even while the rest is a demo."""
        database, is_demo = assistant.database, assistant.is_demo()
        ledger = Ledger(database, is_demo=is_demo)

        def service(url: str) -> HttpService:
            return HttpService(url, settings.backend_token, settings.backend_timeout)

        shop: Shop = StaffedShop(OrderShelf(database), ledger)
        tickets: Tickets = StaffedTickets(ledger)
        if is_demo:
            shop, tickets = DemoShop(ledger, assistant.clock), DemoTickets(ledger)
        return cls(
            HttpShop(service(settings.shop_url)) if settings.shop_url else shop,
            HttpTickets(service(settings.tickets_url)) if settings.tickets_url else tickets,
        )


def tasks_that_are_on(assistant: Assistant, settings: Settings) -> dict[str, Task]:
    """Every file is checked, whether its task is on or not."""
    database, backends = assistant.database, Backends.of(assistant, settings)
    alarms = AlarmShelf(database, assistant.settings.time_zone)
    gazetteer = Gazetteer(StationShelf(database).cities())
    ownership = Ownership(backends.shop, Tries(database))
    declarations = read_declarations(assistant.home.tasks)
    names = [each.name for each in declarations]

    def form(declaration: Declaration) -> Form:
        name, path = declaration.name, declaration.path
        if declaration.file.form is not None:
            spec = checked(FormSpec, declaration.file.form, f"{path}: form")
            require_known([c.offer for c in spec.checks if c.offer], names, f"{path}: form: offer")
            try:
                return DeclaredForm(spec, backends.shop, ownership, Ledger(database), settings)
            except ValueError as error:
                raise XiaodaError(f"{path}: form: {error}") from error
        if name in _ALARM_FORMS:
            return _ALARM_FORMS[name](alarms)
        if name in _TICKET_FORMS:
            return _TICKET_FORMS[name](backends.tickets, gazetteer)
        raise XiaodaError(f"{path}: has no `form`. Add its slots and wording; see docs/tasks.md.")

    tasks = {each.name: Task(each, form(each)) for each in declarations}
    return {name: tasks[name] for name in names_that_are_on(declarations, settings.tasks_off)}
