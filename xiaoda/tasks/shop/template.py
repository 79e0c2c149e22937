"""The Jinja templates and conditions in a task's file."""

from collections.abc import Collection
from typing import Any

from jinja2 import TemplateError, Undefined, meta, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from xiaoda.tasks.forms.amounts import yuan
from xiaoda.tasks.shop.backend import Order

_JINJA = ImmutableSandboxedEnvironment(finalize=lambda value: "" if value is None else value)
_JINJA.filters["yuan"] = lambda amount: "" if isinstance(amount, Undefined | None) else yuan(amount)
_ORDER_FIELDS = [*Order.__fields__, "spoken_state"]


class Template:
    """What customers say is only ever a value in one, and is never itself compiled."""

    def __init__(self, source: str, known: Collection[str]) -> None:
        """Raises ValueError if it is malformed, or uses a name that is not `known`."""
        try:
            tree = _JINJA.parse(source)
            self.names = meta.find_undeclared_variables(tree)
            self._template = _JINJA.from_string(tree)
        except TemplateError as error:
            raise ValueError(f"“{source}” is not a valid template: {error}") from error
        if unknown := self.names - set(known):
            raise ValueError(f"'{min(unknown)}' is not known here. Use: {', '.join(known)}.")
        for field in tree.find_all(nodes.Getattr):
            is_of_order = isinstance(field.node, nodes.Name) and field.node.name == "order"
            if is_of_order and field.attr not in _ORDER_FIELDS:
                raise ValueError(
                    f"an order has no '{field.attr}'. Use: {', '.join(_ORDER_FIELDS)}."
                )

    def render(self, values: dict[str, Any]) -> str:
        return self._template.render(values).strip()


class Condition(Template):
    def __init__(self, source: str, known: Collection[str]) -> None:
        super().__init__(f"{{% if {source} %}}yes{{% endif %}}", known)

    def holds(self, values: dict[str, Any]) -> bool:
        return bool(self.render(values))
