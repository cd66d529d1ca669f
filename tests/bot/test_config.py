"""Settings as people really type them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.config import FixedSettings, Settings, SettingsError


@pytest.fixture(autouse=True)
def empty_folder_and_environment(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("PARLOUR_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "name", "advice"),
    [
        ("PARLOUR_DATBASE=secret", "PARLOUR_DATBASE", "Did you mean PARLOUR_DATABASE?"),
        ("export parlour_worker = 3", "PARLOUR_WORKER", "Did you mean PARLOUR_WORKERS?"),
        ("PARLOR_SHARDS=2", "PARLOR_SHARDS", "Did you mean PARLOUR_SHARDS?"),
        ("PARLOUR_TOKEN=secret", "PARLOUR_TOKEN", "Did you mean DISCORD_TOKEN?"),
        ("PARLOUR_ZZZ=1", "PARLOUR_ZZZ", ".env.example lists them all."),
    ],
)
def test_a_misspelt_setting_is_named_with_the_one_that_was_meant(line, name, advice, caplog):
    Path(".env").write_text(line)
    Settings()
    assert caplog.messages == [f"{name} in .env is not a setting, so it is ignored. {advice}"]


def test_real_settings_comments_and_other_programs_settings_get_no_warning(caplog):
    lines = ["parlour_workers=1", "PARLOUR_DISCORD_TOKEN=x", "WORKERS=many"]
    Path(".env").write_text("\n".join([*lines, "#PARLOUR_OLD=1", "EDITOR=vi", "DISCORD_TOKEN=x"]))
    Settings()
    assert caplog.messages == []


def test_the_token_may_have_the_prefix_too():
    Path(".env").write_text("PARLOUR_DISCORD_TOKEN=abc")
    assert Settings().require_token() == "abc"


def test_the_command_warns_before_it_refuses_to_start(monkeypatch):
    monkeypatch.setenv("PARLOUR_TOKEN", "secret")
    warning, refusal = subprocess.run([sys.executable, "-m", "bot"], capture_output=True).stderr.splitlines()
    assert warning.decode() == (
        "parlour: warning: PARLOUR_TOKEN in the environment is not a setting, so it is ignored. "
        "Did you mean DISCORD_TOKEN?"
    )
    assert b"DISCORD_TOKEN is not set" in refusal


def test_a_token_in_the_environment_wins_under_either_name(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=old")
    monkeypatch.setenv("PARLOUR_DISCORD_TOKEN", "new")
    assert Settings().require_token() == "new"
    assert Settings(discord_token="given").require_token() == "given"


def test_fixed_settings_read_nothing(monkeypatch):
    Path(".env").write_text("PARLOUR_SHARDS=2", "utf-16")
    monkeypatch.setenv("PARLOUR_WORKERS", "3")
    settings = FixedSettings(think_seconds=2)
    assert (settings.think_seconds, settings.workers, settings.shards) == (2, 2, None)


def test_a_file_in_another_encoding_is_named_as_the_cause():
    Path(".env").write_text("PARLOUR_SHARDS=2", "utf-16")
    with pytest.raises(SettingsError, match="not UTF-8"):
        Settings()


def test_a_network_path_is_never_misread():
    Path(".env").write_text(r"PARLOUR_DATABASE=\\nas\files\new.db")
    assert str(Settings().database) == r"\\nas\files\new.db"
    Path(".env").write_text(r'PARLOUR_DATABASE="\\nas\files\new.db"')
    with pytest.raises(SettingsError, match="must have no quotes"):
        Settings()


@pytest.mark.parametrize("path", [r"D:\apps\table\rooms.db", r"C:\My #1\b.db"])
@pytest.mark.parametrize("line", ['PARLOUR_DATABASE="{}"', "export parlour_database = '{}'  # moved"])
def test_a_quoted_windows_path_is_taken_as_typed(line, path):
    Path(".env").write_text(line.format(path) + "\r\nPARLOUR_WORKERS=3\r\n")
    settings = Settings()
    assert (str(settings.database), settings.workers) == (path, 3)


def test_doubled_backslashes_still_stand_for_one():
    Path(".env").write_text(r'PARLOUR_DATABASE="D:\\apps\\new.db"')
    assert str(Settings().database) == r"D:\apps\new.db"


def test_the_environment_overrides_a_quoted_windows_path(monkeypatch):
    Path(".env").write_text(r'PARLOUR_DATABASE="D:\apps\new.db"')
    monkeypatch.setenv("PARLOUR_DATABASE", "other.db")
    assert Settings().database == Path("other.db")


def test_calls_to_discord_cannot_be_turned_off(monkeypatch):
    monkeypatch.setenv("PARLOUR_CALLS_PER_SECOND", "0")
    with pytest.raises(SettingsError, match="PARLOUR_CALLS_PER_SECOND"):
        Settings()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("PARLOUR_WORKERS=65", "PARLOUR_WORKERS: it must be a whole number from 1 to 64."),
        ("PARLOUR_WORKERS=1.5", "PARLOUR_WORKERS: it must be a whole number from 1 to 64."),
        ("PARLOUR_SHARDS=many", "PARLOUR_SHARDS: it must be a whole number of at least 1."),
        ("PARLOUR_SHARDS=inf", "PARLOUR_SHARDS: it must be a whole number of at least 1."),
        ("PARLOUR_THINK_SECONDS=0", "it must be a number of seconds above 0 and up to 30."),
        ("PARLOUR_HEARTBEAT_SECONDS=nan", "it must be a number of seconds from 0 to 3600."),
        ("PARLOUR_LOG_LEVEL=loud", "it must be one of DEBUG, INFO, WARNING, ERROR."),
    ],
)
def test_a_bad_value_is_refused_with_what_would_do(line, complaint):
    Path(".env").write_text(line)
    with pytest.raises(SettingsError, match=complaint):
        Settings()


def test_the_environment_overrides_the_file_unless_it_is_empty(monkeypatch):
    Path(".env").write_text("parlour_workers=3\nPARLOUR_SHARDS=4\nPARLOUR_LOG_LEVEL=")
    monkeypatch.setenv("PARLOUR_WORKERS", "")
    monkeypatch.setenv("PARLOUR_SHARDS", "5")
    settings = Settings()
    assert (settings.workers, settings.shards, settings.log_level) == (3, 5, "INFO")


def test_printing_the_settings_does_not_show_the_token():
    assert "made.up" not in repr(FixedSettings(discord_token="made.up"))
