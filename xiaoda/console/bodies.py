"""Reading a request's JSON."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError, validator
from sanic import Request

from xiaoda.console.access import DeniedError

_MAX_BYTES = 64 * 2**10

Form = TypeVar("Form", bound="Body")


class Body(BaseModel):
    class Config:
        extra = "forbid"

    @validator("*")
    def _is_whole_text(cls, value: object) -> object:  # noqa: N805
        """JSON can carry half of a surrogate pair, which nothing else can."""
        return value.encode(errors="ignore").decode() if isinstance(value, str) else value

    @classmethod
    def of(cls: type[Form], request: Request) -> Form:
        if len(request.body) > _MAX_BYTES:
            raise DeniedError(413, "内容太长了。")
        try:
            return cls.parse_raw(request.body)
        except (ValidationError, RecursionError):
            fields = "、".join(cls.__fields__)
            raise DeniedError(400, f"请求的格式不对，请检查 {fields}。") from None
