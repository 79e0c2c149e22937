"""A person's approval of a request whose sender nobody had verified."""

from xiaoda.assistant import Assistant
from xiaoda.errors import XiaodaError
from xiaoda.tasks.backends.contract import BackendError, Outcome
from xiaoda.tasks.backends.ledger import CLOSED_BY, Ledger
from xiaoda.tasks.catalog import Backends


def approve_request(assistant: Assistant, reference: str) -> Outcome:
    """Send it to the shop's own system, under its first key; return the outcome."""
    ledger = Ledger(assistant.database)
    request = ledger.waiting(reference)
    if not (assistant.settings.shop_url and request.needs_approval):
        raise XiaodaError(
            f"{reference} is for you to carry out, with no back end to pass it to. "
            f"When you have: xiaoda requests done {reference}"
        )
    shop = Backends.of(assistant, assistant.settings).shop
    try:
        receipt = shop.submit(
            request.errand, request.call, request.subject, request.details["values"]
        )
    except BackendError as error:
        raise XiaodaError(
            f"{reference} is still open, as the back end failed ({error}). It is safe to try again."
        ) from error
    ledger.close(request, CLOSED_BY[receipt.outcome], receipt.message)
    return receipt.outcome
