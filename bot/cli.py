"""The `parlour` command.

Worker processes import this module again, so each subcommand's own imports wait until it is run.
"""

import argparse
import logging
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bot.hosting import HostingError

# EX_CONFIG: starting again will not help until someone mends something.
NEEDS_MENDING = 78
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    from bot.config import PortInUseError, SettingsError
    from bot.storage.errors import DatabaseFileError

    arguments = _parser().parse_args(argv)
    try:
        return _run(arguments)
    except (SettingsError, DatabaseFileError, HostingError, PortInUseError) as error:
        print(f"parlour: {error}", file=sys.stderr)
        return 1 if isinstance(error, HostingError | PortInUseError) else NEEDS_MENDING
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="parlour",
        description="Runs the Parlour bot. Settings come from the environment or from .env.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('parlour')}")
    commands = parser.add_subparsers(dest="command", title="other commands")
    demo = commands.add_parser("demo", help="try the bot in a browser, without Discord or a token")
    demo.add_argument("--port", type=_port, help="the port on 127.0.0.1 (by default, any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument(
        "--language",
        type=_language,
        default="en",
        help="the language of the server and its members, such as ko",
    )
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the new file to write")
    restore = commands.add_parser("restore", help="check a backup and put it in place; stop the bot first")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup, which is left as it is")
    commands.add_parser("check", help="verify the settings and the database, and replay every match")
    commands.add_parser("health", help="ask the running bot whether it can take moves")
    commands.add_parser("compact", help="rebuild the database without what was deleted; stop the bot first")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _language(code: str) -> str:
    from bot.text.catalogues import installed

    if code not in installed():
        raise argparse.ArgumentTypeError(f"the languages are {', '.join(installed())}")
    return code


def _run(arguments: argparse.Namespace) -> int:
    from bot.config import Settings

    logging.basicConfig(format="parlour: warning: %(message)s")
    match arguments.command:
        case "demo":
            from bot.hosting.demo import run_demo

            run_demo(arguments.port, open_browser=not arguments.no_browser, language=arguments.language)
        case "backup":
            from bot.hosting.maintenance import back_up

            back_up(Settings().database, arguments.file)
        case "restore":
            from bot.hosting.maintenance import restore

            restore(Settings().database, arguments.file)
        case "check":
            from bot.hosting.check import check

            return 0 if check(Settings()) else 1
        case "health":
            from bot.hosting.health import ask_health

            return 0 if ask_health(Settings()) else 1
        case "compact":
            from bot.hosting.maintenance import compact

            compact(Settings().database)
        case _:
            from bot.hosting.run import run

            run(Settings())
    return 0
