"""The operator's settings: `settings.yml`, overridden by the environment."""

import os
import re
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, validator

from xiaoda.errors import XiaodaError
from xiaoda.text.normalize import normalize
from xiaoda.yaml_file import StrictModel, checked, read_mapping

_PREFIX = "XIAODA_"
_OTHER_VARIABLES = ["api_token", "now", "clock_started_at"]
_CLOCK_TIME = r"(?:[01]?\d|2[0-4]):[0-5]\d"


class Settings(StrictModel):
    assistant_name: str = Field("小答", min_length=1)
    shop_name: str = "本店"
    shop_phone: str = ""
    working_hours: str = "09:00-21:00"
    time_zone: str = "Asia/Shanghai"
    tasks_off: list[str] = []
    shop_url: str = ""
    tickets_url: str = ""
    backend_token: str = ""
    backend_timeout: float = Field(5, gt=0, le=10)
    public_url: str = ""
    allowed_origins: list[str] = []
    trusted_proxies: int = Field(0, ge=0, le=5)
    identity_secret: str = ""
    privacy_url: str = ""
    widget_colour: str = Field("#1668dc", regex=r"^#[0-9a-fA-F]{6}$")
    widget_greeting: str = ""
    whisper_model: str = ""
    telegram_token: str = ""
    telegram_webhook_secret: str = Field("", regex=r"^[A-Za-z0-9_-]{0,256}$")
    telegram_api_url: str = "https://api.telegram.org"
    wechat_app_id: str = ""
    wechat_app_secret: str = ""
    wechat_token: str = ""
    wechat_aes_key: str = ""
    wechat_api_url: str = "https://api.weixin.qq.com"
    handoff_url: str = ""
    handoff_secret: str = ""
    sentence_encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    character_encoder: str = "google-bert/bert-base-chinese"
    cache_dir: Path = Path("~/.cache/xiaoda")

    @classmethod
    def read(cls, path: Path) -> "Settings":
        in_file = read_mapping(path) if path.exists() else {}
        checked(cls, in_file, path)
        return checked(cls, in_file | _overrides(), "the environment")

    def fill(self, text: str) -> str:
        """Put the shop's details in place of {shop_name} and the like; other braces stay."""
        for key in ("assistant_name", "shop_name", "shop_phone", "working_hours"):
            text = text.replace(f"{{{key}}}", getattr(self, key))
        return text

    def is_working_time(self, now: datetime) -> bool:
        """Hours that end before they start run through midnight."""
        start, end = (each.zfill(5) for each in self.working_hours.split("-"))
        time = f"{now:%H:%M}"
        return start <= time < end if start < end else not end <= time < start

    @validator("working_hours")
    def _is_a_range_of_times(cls, hours: str) -> str:  # noqa: N805
        match = re.fullmatch(rf"({_CLOCK_TIME})[-~–—至到]({_CLOCK_TIME})", normalize(hours).text)
        if not match:
            raise ValueError(f"'{hours}' is not a range of times. Write it as 09:00-21:00.")
        return "-".join(match.groups())

    @validator("tasks_off", "allowed_origins", pre=True)
    def _may_be_one_line(cls, names: object) -> object:  # noqa: N805
        return re.findall(r"[^\s,，、\[\]]+", names) if isinstance(names, str) else names

    @validator("allowed_origins", each_item=True)
    def _is_an_origin(cls, origin: str) -> str:  # noqa: N805
        if not re.fullmatch(r"\*|https?://[^\s/?#]+/?", origin, re.IGNORECASE):
            raise ValueError(f"'{origin}' is not an origin. Write it as https://shop.example.com.")
        return origin.rstrip("/").lower()

    @validator("privacy_url", "handoff_url")
    def _is_a_link(cls, url: str) -> str:  # noqa: N805
        if url and not re.fullmatch(r"https?://[^\s/?#]+\S*", url):
            raise ValueError("is not a URL. Write it in full, beginning with https://.")
        return url

    @validator("shop_url", "tickets_url", "public_url", "telegram_api_url", "wechat_api_url")
    def _is_a_url(cls, url: str) -> str:  # noqa: N805
        if url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
            raise ValueError(f"'{url}' is not a URL. Write it as https://erp.example.com/xiaoda.")
        return url

    @validator("time_zone")
    def _is_a_time_zone(cls, name: str) -> str:  # noqa: N805
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"'{name}' is not a time zone. Use one like Asia/Shanghai.") from None
        return name


def _overrides() -> dict[str, str]:
    known = [*Settings.__fields__, *_OTHER_VARIABLES]
    overrides = {}
    for variable, value in os.environ.items():
        if not variable.startswith(_PREFIX):
            continue
        key = variable.removeprefix(_PREFIX).lower()
        if key in Settings.__fields__:
            overrides[key] = value
        # A name that is like none of ours may belong to the operator's own scripts.
        elif key not in known and (close := get_close_matches(key, known, n=1, cutoff=0.8)):
            raise XiaodaError(
                f"{variable} is not a setting. Did you mean {_PREFIX}{close[0].upper()}?"
            )
    return overrides
