"""The parts of an update that are read. Telegram adds fields often, so the rest is let be."""

from pydantic import BaseModel, Extra, Field

#: Telegram sends no other kinds once it has been told.
KINDS = ["message", "edited_message", "callback_query"]


class User(BaseModel):
    id: int


class Chat(BaseModel):
    id: int
    type: str


class File(BaseModel):
    file_id: str
    file_size: int = 0
    duration: int = 0
    mime_type: str = ""


class Message(BaseModel, extra=Extra.allow):
    chat: Chat
    text: str | None = None
    caption: str = ""
    #: One picture in several sizes, the largest last.
    photo: list[File] = []
    document: File | None = None
    voice: File | None = None

    @property
    def is_service_message(self) -> bool:
        """It tells of something that the customer did, and awaits no answer."""
        kinds = ("pinned_message", "message_auto_delete_timer_changed", "write_access_allowed")
        return any(hasattr(self, kind) for kind in (*kinds, "chat_background_set"))


class Press(BaseModel):
    id: str
    user: User = Field(alias="from")
    message: Message | None = None
    data: str = ""


class Update(BaseModel):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: Press | None = None
