"""The folder that an assistant lives in."""

from dataclasses import dataclass, field
from pathlib import Path

from xiaoda.errors import XiaodaError


@dataclass(frozen=True)
class Home:
    root: Path = field(default_factory=Path.cwd)

    @classmethod
    def current(cls) -> "Home":
        home = cls()
        if not home.is_assistant:
            raise XiaodaError(
                f"{home.root} holds no assistant (settings.yml is missing). "
                "Change to an assistant's folder, or make one with `xiaoda init DIR`."
            )
        return home

    @property
    def is_assistant(self) -> bool:
        return self.settings_file.is_file()

    @property
    def settings_file(self) -> Path:
        return self.root / "settings.yml"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def rules_file(self) -> Path:
        return self.data / "business_rules.yml"

    @property
    def tasks(self) -> Path:
        return self.data / "tasks"

    @property
    def chitchat(self) -> Path:
        return self.data / "chitchat"

    @property
    def models(self) -> Path:
        return self.root / "models"

    def state(self, name: str) -> Path:
        """A path in `var/`, which only its owner may open because it holds what customers said."""
        folder = self.root / "var"
        folder.mkdir(mode=0o700, exist_ok=True)
        return folder / name
