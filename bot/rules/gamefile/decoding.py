"""From the bytes of a file, however it was saved, to its lines."""

import codecs
import re

from bot.rules.gamefile.errors import GameFileError
from bot.rules.gamefile.foreign import refuse_known_binary
from bot.rules.gamefile.limits import MAX_FILE_BYTES, MAX_LINES
from bot.text import msg, plural

# A short file gives a detector little to go on, so it chooses only among the likely encodings.
_UNICODE = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGE_NOTES = {
    "cp1252": msg("The file is not Unicode, so I read it as Western European Windows text. Check the names."),
    "cp949": msg("The file is not Unicode, so I read it as Korean Windows text. Check the names."),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def decode(data: bytes | str) -> tuple[list[str], list[str]]:
    """Return the file's lines, with a note for each guess that had to be made about its encoding."""
    if len(data) > MAX_FILE_BYTES:
        raise GameFileError(
            msg("That file is too large: a game file is at most {size} KiB.", size=MAX_FILE_BYTES // 1024)
        )
    refuse_known_binary(data.encode(errors="replace") if isinstance(data, str) else data)
    text, notes = (data, []) if isinstance(data, str) else _decode_bytes(data)
    # Files joined end to end have marks in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    if _CONTROL.search(text):
        raise GameFileError(msg("That is not a plain text file. Save the game as text (.txt) and try again."))
    lines = text.replace("\r\r\n", "\n").splitlines()
    if len(lines) > MAX_LINES:
        raise GameFileError(
            plural(
                "That file is too long: a game file has at most {count:,} line.",
                "That file is too long: a game file has at most {count:,} lines.",
                MAX_LINES,
            )
        )
    return lines, notes


def _decode_bytes(data: bytes) -> tuple[str, list[str]]:
    # Imported here, so that only a process which reads a file pays for its memory.
    import chardet

    # A file that is marked as UTF-8 stays so, even if a damaged byte makes it look like a code page.
    likely = _UNICODE if data.startswith(codecs.BOM_UTF8) else (*_UNICODE, *_CODE_PAGE_NOTES)
    found = chardet.detect(
        data, max_bytes=MAX_FILE_BYTES, include_encodings=likely, compat_names=False, no_match_encoding=None
    )
    # Where nothing fits, the file is damaged, or else binary and refused later for its control characters.
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, "replace")
    if encoding in _CODE_PAGE_NOTES:
        return text, [_CODE_PAGE_NOTES[encoding]]
    return text, [msg("Some characters are damaged, and show as \ufffd.")] if "\ufffd" in text else []
