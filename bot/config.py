"""Settings, read from the environment or from `.env`. `.env.example` explains each one."""

import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]


class SettingsError(Exception):
    """A setting cannot be used. The message names the cause and the fix."""


def _expand_home(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError("its home folder can't be found") from None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PARLOUR_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    # In the user's data folder, so that starting from another folder never hides the matches.
    database: Annotated[Path, AfterValidator(_expand_home)] = Field(
        default_factory=lambda: user_data_path("parlour", appauthor=False) / "parlour.db"
    )
    shards: int | None = Field(default=None, ge=1)
    heartbeat_seconds: float = Field(default=30, ge=0, le=3600)
    log_level: Annotated[LogLevel, BeforeValidator(str.upper)] = "INFO"
    workers: int = Field(default=2, ge=1, le=64)
    think_seconds: float = Field(default=1.0, gt=0, le=30)
    max_open_matches: int = Field(default=100, ge=1)
    max_open_challenges: int = Field(default=20, ge=1)
    commands_per_minute: int = Field(default=240, ge=1)
    max_in_flight: int = Field(default=200, ge=1)

    def require_token(self) -> str:
        """Raises SettingsError."""
        token = self.discord_token.get_secret_value().strip() if self.discord_token else ""
        if not token:
            raise SettingsError(
                "DISCORD_TOKEN is not set. Copy the bot's token from Discord's Developer Portal into the "
                "environment or .env. To try Parlour without one, run: parlour demo"
            )
        if not re.fullmatch(r"[!-~]+", token):
            raise SettingsError(
                "DISCORD_TOKEN holds a space or an odd character. Copy the token alone, again."
            )
        return token


def load_settings() -> Settings:
    """Raises SettingsError."""
    try:
        return Settings()
    except ValidationError as error:
        problems = [f"PARLOUR_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors()]
        raise SettingsError(f"{' '.join(problems)} Correct it in the environment or in .env.") from None
    except UnicodeError:
        raise SettingsError("The file .env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"The file .env can't be read ({error.strerror}). Check its owner.") from None
