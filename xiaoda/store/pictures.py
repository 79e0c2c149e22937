"""The pictures that customers and agents send."""

import io
import secrets

from PIL import Image, ImageOps
from sqlalchemy import select

from xiaoda.errors import RefusedError
from xiaoda.store.database import Database
from xiaoda.store.schema import pictures

MAX_PICTURE_BYTES = 10 * 2**20
PICTURE_TYPE = "image/jpeg"
TOO_LARGE = f"图片太大了，请发送 {MAX_PICTURE_BYTES >> 20} MB 以内的图片。"
_NOT_A_PICTURE = "这张图片打不开，请发送 JPG、PNG、WebP 或 GIF 格式的图片。"
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_MAX_PIXELS = 64_000_000
#: Narrow enough to load quickly, and tall enough for a long screenshot to stay legible.
_KEPT_SIZE = (2000, 8000)


def keep_picture(database: Database, conversation: str, sent: bytes) -> str:
    """Its name. It takes a tenth of a second or more, so call it off the event loop."""
    row = {"name": secrets.token_urlsafe(18), "conversation": conversation}
    content = _redrawn(sent)
    with database.writing() as connection:
        connection.execute(pictures.insert(), row | {"content": content})
    return row["name"]


def find_picture(database: Database, name: str) -> bytes | None:
    with database.reading() as connection:
        return connection.scalar(select(pictures.c.content).filter_by(name=name))


def _redrawn(sent: bytes) -> bytes:
    """Only the pixels are kept: not the place where a photo was taken, nor anything hidden."""
    if len(sent) > MAX_PICTURE_BYTES:
        raise RefusedError(TOO_LARGE)
    try:
        with Image.open(io.BytesIO(sent), formats=_FORMATS) as opened:
            opened.draft("RGB", (min(_KEPT_SIZE),) * 2)
            if opened.width * opened.height > _MAX_PIXELS:
                raise RefusedError(TOO_LARGE)
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise RefusedError(_NOT_A_PICTURE) from error
    picture.thumbnail(_KEPT_SIZE)
    page, file = Image.new("RGB", picture.size, "white"), io.BytesIO()
    page.paste(picture, mask=picture)
    page.save(file, "JPEG", quality=85)
    return file.getvalue()
