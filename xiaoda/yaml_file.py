"""Reading the operator's YAML files into checked models, with errors that name the place."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError, root_validator

from xiaoda.errors import XiaodaError
from xiaoda.text.decode import read_text

Model = TypeVar("Model", bound=BaseModel)


class StrictModel(BaseModel):
    """A model for which a mistyped key is an error, not a setting that is silently ignored."""

    @root_validator(pre=True)
    def _refuse_unknown_keys(cls, values: dict[str, Any]) -> dict[str, Any]:  # noqa: N805
        for key in values:
            if key not in cls.__fields__:
                close = get_close_matches(str(key), cls.__fields__, n=1)
                remedy = f"Did you mean '{close[0]}'?" if close else "Remove it."
                raise ValueError(f"unknown key '{key}'. {remedy}")
        return values


def read_mapping(path: Path) -> dict[str, Any]:
    """Every scalar stays text: YAML would read 0755 as an octal number and `no` as false."""
    try:
        document = yaml.load(read_text(path), yaml.CBaseLoader)
    except yaml.YAMLError as error:
        cause = " ".join(str(error).replace('"<unicode string>", ', "").split())
        raise XiaodaError(f"{path}: is not valid YAML: {cause}. Correct that line.") from error
    if not isinstance(document, dict | None):
        raise XiaodaError(f"{path}: must hold lines of the form `key: value`.")
    return document or {}


def checked(model: type[Model], values: dict[str, Any], source: object) -> Model:
    try:
        return model.parse_obj(values)
    except ValidationError as error:
        first = error.errors()[0]
        place = [
            f"item {step + 1}" if isinstance(step, int) else step
            for step in first["loc"]
            if step != "__root__"
        ]
        raise XiaodaError(": ".join([str(source), *place, first["msg"]])) from error
