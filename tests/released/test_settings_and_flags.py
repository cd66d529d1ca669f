"""Every released setting is still read, and every released command line is still understood."""

import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.cli import NEEDS_MENDING, main
from bot.config import Settings

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format1" / "parlour.sqlite"
# For each variable: its field, some text that is not the default, and what that text means.
SETTINGS = {
    "PARLOUR_DATABASE": ("database", "~/games.db", Path.home() / "games.db"),
    "PARLOUR_BACKUPS": ("backups", "3", 3),
    "PARLOUR_SHARDS": ("shards", "3", 3),
    "PARLOUR_HEARTBEAT_SECONDS": ("heartbeat_seconds", "0", 0),
    "PARLOUR_LOG_LEVEL": ("log_level", "debug", "DEBUG"),
    "PARLOUR_WORKERS": ("workers", "64", 64),
    "PARLOUR_THINK_SECONDS": ("think_seconds", "0.5", 0.5),
    "PARLOUR_MAX_OPEN_MATCHES": ("max_open_matches", "7", 7),
    "PARLOUR_MAX_OPEN_CHALLENGES": ("max_open_challenges", "8", 8),
    "PARLOUR_COMMANDS_PER_MINUTE": ("commands_per_minute", "9", 9),
    "PARLOUR_MAX_IN_FLIGHT": ("max_in_flight", "10", 10),
    "PARLOUR_CALLS_PER_SECOND": ("calls_per_second", "11", 11),
    "PARLOUR_METRICS_PORT": ("metrics_port", "9100", 9100),
    "PARLOUR_METRICS_HOST": ("metrics_host", "::1", "::1"),
    "PARLOUR_WEB_HOST": ("web_host", "::1", "::1"),
}
# These two are only valid together.
LIVE_BOARD = {"PARLOUR_WEB_PORT": "8100", "PARLOUR_WEB_URL": "http://localhost:8100/"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARLOUR_DATABASE", str(tmp_path / "parlour.db"))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)


def parlour(*arguments):
    command = [Path(sys.executable).with_name("parlour"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("variable", SETTINGS)
def test_a_setting_is_read_from_the_environment_and_from_dot_env(variable, tmp_path, monkeypatch):
    field, text, value = SETTINGS[variable]
    monkeypatch.setenv(variable, text)
    assert getattr(Settings(), field) == value
    monkeypatch.delenv(variable)
    (tmp_path / ".env").write_text(f"{variable}={text}")
    assert getattr(Settings(), field) == value


def test_the_live_board_is_off_and_on_loopback_until_it_has_a_port_and_an_address(monkeypatch):
    settings = Settings()
    assert (settings.web_port, settings.web_url, settings.web_host) == (None, None, "127.0.0.1")
    for variable, text in LIVE_BOARD.items():
        monkeypatch.setenv(variable, text)
    settings = Settings()
    assert (settings.web_port, settings.web_url) == (8100, "http://localhost:8100")


def test_every_setting_is_listed():
    variables = {f"PARLOUR_{field.upper()}" for field in Settings.model_fields if field != "discord_token"}
    assert variables == {*SETTINGS, *LIVE_BOARD}


def test_metrics_are_off_and_on_loopback_unless_asked():
    settings = Settings()
    assert (settings.metrics_port, settings.metrics_host) == (None, "127.0.0.1")


def test_the_token_is_read_without_a_prefix(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made.up")
    assert Settings().require_token() == "made.up"


def test_a_bot_is_created_from_the_environment_without_a_token(monkeypatch):
    monkeypatch.setenv("PARLOUR_SHARDS", "3")
    assert create_bot().shard_count == 3


def test_a_program_can_hand_the_bot_settings_of_its_own(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARLOUR_WORKERS", "3")
    (tmp_path / ".env").write_text("PARLOUR_SHARDS=4\nPARLOUR_LOG_LEVEL=ERROR")
    settings = create_bot(Settings(database="own.db", log_level="debug")).parts.settings
    assert (settings.database, settings.log_level) == (Path("own.db"), "DEBUG")
    assert (settings.workers, settings.shards) == (3, 4)


def test_version():
    assert parlour("--version").startswith("parlour ")


def test_check_and_backup(tmp_path):
    (tmp_path / "parlour.db").write_bytes(FORMAT_1.read_bytes())
    assert "13 of 13" in parlour("check")
    parlour("backup", "copy.db")
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT count(*) FROM matches").fetchone() == (13,)


def test_restore(capsys):
    Path("copy.db").write_bytes(FORMAT_1.read_bytes())
    assert main(["restore", "copy.db"]) == 0
    capsys.readouterr()
    assert main(["check"]) == 0
    assert "13 of 13" in capsys.readouterr().out
    assert Path("copy.db").read_bytes() == FORMAT_1.read_bytes()


def test_compact_and_health(tmp_path, capsys):
    (tmp_path / "parlour.db").write_bytes(FORMAT_1.read_bytes())
    assert main(["compact"]) == 0
    assert main(["health"]) == NEEDS_MENDING
    assert "health check is off" in capsys.readouterr().err


def test_demo_takes_a_port_a_language_and_no_browser():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-u", "-m", "bot", "demo", "--port", str(port), "--no-browser"]
    command += ["--language", "ko"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert any(f":{port}" in line for line in demo.stdout)
        finally:
            demo.terminate()
