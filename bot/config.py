"""Settings, read from the environment or from `.env`. `.env.example` explains each one."""

import errno
import logging
import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict
from yarl import URL

log = logging.getLogger(__name__)

# The American spelling is a likely slip.
_PREFIX = re.compile(r"PARLOU?R_")
# Between double quotes, .env reads the \n of C:\new as a line break. No real path holds one.
_UNDO_ESCAPES = str.maketrans(
    {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\v": r"\v"}
)


class SettingsError(Exception):
    """A setting cannot be used. The message names the cause and the fix."""


class PortInUseError(Exception):
    """Another program has the port. It may be about to end, so starting again can work."""


def port_error(error: OSError, prefix: str, host: str, port: int) -> Exception:
    """Explain why the port in the settings that start with `prefix` can't be listened on."""
    if error.errno == errno.EADDRINUSE:
        return PortInUseError(f"Port {port} of {host} is in use. Stop what uses it, or change {prefix}_PORT.")
    cause = os.strerror(error.errno) if error.errno else "this machine has no such address"
    return SettingsError(
        f"Nothing can be served on port {port} of {host} ({cause}). Correct {prefix}_HOST or {prefix}_PORT."
    )


def _as_origin(text: str) -> str:
    """Return an address as a browser names it. Plain HTTP would show sign-ins to the whole network."""
    url = URL(text.strip())
    is_local = url.scheme == "http" and (url.host == "localhost" or ip_address(url.host or "").is_loopback)
    if not (url.scheme == "https" or is_local) or url.with_path("") != url.origin() or url.path_qs not in "/":
        raise ValueError("It is not an origin.")
    return str(url.origin())


def _as_typed(path: Path) -> Path:
    """Expand `~`, and restore the backslashes of a quoted Windows path."""
    typed = str(path).translate(_UNDO_ESCAPES)
    if re.match(r"\\[^\\]", typed):
        raise ValueError("Quotes halve the two backslashes that start a network path.")
    try:
        return Path(typed).expanduser()
    except RuntimeError as error:
        raise ValueError(error) from None


def _whole_number(default: int | None, least: int = 1, most: int | None = None) -> Any:
    span = f"from {least} to {most}" if most else f"of at least {least}"
    return Field(default, ge=least, le=most, description=f"a whole number {span}")


_Address = Annotated[
    str,
    AfterValidator(lambda text: str(ip_address(text))),
    Field(description="an IP address, such as 127.0.0.1"),
]
_LogLevel = Annotated[
    Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(lambda text: str(text).upper())
]


class Settings(BaseSettings):
    """Each field that is not given is read from the variable PARLOUR_ and its name. Raises SettingsError.

    A field's description completes the sentence "it must be…" in that error.
    """

    model_config = SettingsConfigDict(
        env_prefix="PARLOUR_",
        env_file=".env",
        # Notepad can start a file with a byte-order mark.
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    discord_token: str = Field(
        default="", repr=False, validation_alias=AliasChoices("discord_token", "parlour_discord_token")
    )
    database: Annotated[Path, AfterValidator(_as_typed)] = Field(
        default_factory=lambda: user_data_path("parlour", appauthor=False) / "parlour.db",
        description=r"a path whose home folder exists. One that starts with \\ must have no quotes",
    )
    # The privacy policy promises that no backup is kept for more than 30 days.
    backups: int = _whole_number(7, 0, 30)
    shards: int | None = _whole_number(None)
    heartbeat_seconds: float = Field(
        default=30, ge=0, le=3600, description="a number of seconds from 0 to 3600"
    )
    log_level: _LogLevel = Field(default="INFO", description="one of DEBUG, INFO, WARNING, ERROR")
    workers: int = _whole_number(2, most=64)
    think_seconds: float = Field(
        default=1, gt=0, le=30, description="a number of seconds above 0 and up to 30"
    )
    max_open_matches: int = _whole_number(100)
    max_open_challenges: int = _whole_number(20)
    commands_per_minute: int = _whole_number(240)
    max_in_flight: int = _whole_number(200)
    calls_per_second: int = _whole_number(45)
    metrics_port: int | None = _whole_number(None, most=65535)
    metrics_host: _Address = "127.0.0.1"
    web_port: int | None = _whole_number(None, most=65535)
    web_url: Annotated[str, AfterValidator(_as_origin)] | None = Field(
        default=None,
        description="an address with no path, such as https://play.example.org. Only localhost may use http",
    )
    web_host: _Address = "127.0.0.1"

    def __init__(self, **given: Any) -> None:
        try:
            super().__init__(**given)
        except ValidationError as error:
            # Pydantic's own text repeats the value, which could be a token on the wrong line.
            problems = " ".join(_problem(str(each["loc"][0])) for each in error.errors())
            raise SettingsError(f"{problems} Correct it in the environment or in .env.") from None
        except UnicodeError:
            raise SettingsError("The file .env is not UTF-8 text. Save it again as UTF-8.") from None
        except OSError as error:
            raise SettingsError(f"The file .env can't be read ({error.strerror}). Check its owner.") from None
        if (self.web_port is None) != (self.web_url is None):
            raise SettingsError(
                "The live board needs both PARLOUR_WEB_PORT and PARLOUR_WEB_URL. Set both, or neither."
            )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Return the sources, of which the first wins, and warn of the misspelt names in them."""
        for place, source in ((".env", dotenv_settings), ("the environment", env_settings)):
            assert isinstance(source, EnvSettingsSource)
            _warn_of_misspelt(source.env_vars, place)
        return init_settings, env_settings, dotenv_settings

    def require_token(self) -> str:
        """Return the bot's token. Raises SettingsError if it is missing or malformed."""
        token = self.discord_token.strip()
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


class FixedSettings(Settings):
    """The given values and the defaults, whatever the environment says: for the demo, tests and trials."""

    model_config = SettingsConfigDict(env_file=None)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        *_: Any,
        **__: Any,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


def _problem(name: str) -> str:
    return f"PARLOUR_{name.upper()}: it must be {Settings.model_fields[name].description or 'text'}."


def _warn_of_misspelt(names: Iterable[str], place: str) -> None:
    known = {name.upper(): f"PARLOUR_{name.upper()}" for name in Settings.model_fields}
    meant = known | {"DISCORD_TOKEN": "DISCORD_TOKEN"}
    for name in map(str.upper, names):
        if (prefix := _PREFIX.match(name)) and name not in known.values():
            close = get_close_matches(name[prefix.end() :], meant, n=1, cutoff=0.55)
            advice = f"Did you mean {meant[close[0]]}?" if close else ".env.example lists them all."
            log.warning("%s in %s is not a setting, so it is ignored. %s", name, place, advice)
