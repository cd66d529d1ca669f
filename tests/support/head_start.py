"""Work that a thousand tests would each do again before they begin. The process tests take none of it."""

import json
import multiprocessing
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from discord import app_commands

from bot.storage.files import prepare
from cogs.framework import translator

# What the bot's workers import for their work.
_PRELOADED = ["bot.services"]
_REAL_TIME = SimpleNamespace(monotonic=time.monotonic)
_translated = {}


def new_database(path):
    """Put a copy of a new database there, unless there is a file already. Return the path."""
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.touch(mode=0o600)
        data, hash_key = _migrated()
        path.write_bytes(data.replace(hash_key, os.urandom(len(hash_key))))
    return path


@cache
def _migrated():
    """The file's bytes, and the one value among them that differs between installations."""
    with tempfile.TemporaryDirectory() as folder:
        prepare(path := Path(folder) / "new.db")
        with closing(sqlite3.connect(path)) as db:
            (hash_key,) = db.execute("SELECT key FROM hash_key").fetchone()
        return path.read_bytes(), hash_key


def fork_workers(monkeypatch):
    """Each worker is still a new process, but is copied from one that has done its imports."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    forking = SimpleNamespace(get_context=lambda _: context, active_children=multiprocessing.active_children)
    monkeypatch.setattr("bot.workers.multiprocessing", forking)
    # Polling such a process waits for the clock to tick, and SimCord stops the clock.
    monkeypatch.setattr("multiprocessing.connection.time", _REAL_TIME)


def remember_translated_commands(monkeypatch):
    """A command is translated afresh only if it has changed, or the test has replaced the catalogues."""
    for kind in (app_commands.Command, app_commands.Group):

        async def remembered(command, tree, by, translate=kind.get_translated_payload):
            key = translator.read_language, command.qualified_name, json.dumps(command.to_dict(tree))
            if key not in _translated:
                _translated[key] = await translate(command, tree, by)
            return _translated[key]

        monkeypatch.setattr(kind, "get_translated_payload", remembered)
