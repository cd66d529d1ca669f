"""From the bytes of a file, however it was saved, to its lines. Other formats are refused by name."""

import codecs
import re

from bot.rules.gamefile.errors import MAX_FILE_BYTES, MAX_LINES, GameFileError
from bot.text import msg, plural

# A short file gives a detector little to go on, so it chooses only among the likely encodings.
_UNICODE = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGE_NOTES = {
    "cp1252": msg("The file is not Unicode, so I read it as Western European Windows text. Check the names."),
    "cp949": msg("The file is not Unicode, so I read it as Korean Windows text. Check the names."),
}
# Two accents in a row, as in Núñez, are also a character in CP949, and chardet lets its second choice
# challenge its first. Offering CP1258, which is nearly CP1252, keeps CP949 from being second by default.
_LOOK_ALIKE = {"cp1258": "cp1252"}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")

_PICTURES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp(?:hei|mif1|avif)",
    re.DOTALL,
)
_SIGNATURES = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"PK\x03\x04": "ZIP",
    b"\x1f\x8b": "gzip",
    b"7z\xbc\xaf": "7z",
    b"Rar!\x1a": "RAR",
    b"\xd0\xcf\x11\xe0": "Microsoft Office",
    b"SQLite format 3": "SQLite",
}
_GAME_TAG = re.compile(r"\[\s*+game\b", re.IGNORECASE)
_TEXT_FORMATS = {
    r"\A\s*+<(?i:!doctype html|html)": msg("That is a web page. Copy the moves from it into a text file."),
    r"\A\s*+<(?:\?xml|svg)": msg(
        "That is an XML file, which I can't read. A game file is plain text that lists the moves."
    ),
    r"(?m)^Move=\[Move:|^game=.*\.lud": msg(
        "That is a Ludii trial, which I can't read. A game file lists moves like b1-b3."
    ),
    r"\b[KQRN][a-h1-8]?x?[a-h][1-8]\b|\bO-O\b|\b1\. ?[c-e]4 [c-e][56]\b|/pppppppp/": msg(
        "That looks like a game of chess in PGN. I don't play chess."
    ),
    r"\b1\. ?[0-9]{1,2}-[0-9]{2} [0-9]{2}-[0-9]{2}\b": msg(
        "That looks like a game of draughts in PDN. I don't play draughts."
    ),
}


def decode(data: bytes | str) -> tuple[list[str], list[str]]:
    """Return the file's lines, with a note for each guess that had to be made about its encoding."""
    if len(data) > MAX_FILE_BYTES:
        raise GameFileError(
            msg("That file is too large: a game file is at most {size} KiB.", size=MAX_FILE_BYTES // 1024)
        )
    _refuse_known_binary(data.encode(errors="replace") if isinstance(data, str) else data)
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
    likely = _UNICODE if data.startswith(codecs.BOM_UTF8) else (*_UNICODE, *_CODE_PAGE_NOTES, *_LOOK_ALIKE)
    found = chardet.detect(
        data, max_bytes=MAX_FILE_BYTES, include_encodings=likely, compat_names=False, no_match_encoding=None
    )
    # Where nothing fits, the file is damaged, or else binary and refused later for its control characters.
    encoding = found["encoding"] or "utf-8"
    encoding = _LOOK_ALIKE.get(encoding, encoding)
    text = data.decode(encoding, "replace")
    if encoding in _CODE_PAGE_NOTES:
        return text, [_CODE_PAGE_NOTES[encoding]]
    return text, [msg("Some characters are damaged, and show as \ufffd.")] if "\ufffd" in text else []


def _refuse_known_binary(data: bytes) -> None:
    """Refuse a picture, a document or an archive, and say what it is."""
    if _PICTURES.match(data):
        raise GameFileError(msg("That is a picture. A game file is plain text that lists the moves."))
    for signature, name in _SIGNATURES.items():
        if data.startswith(signature):
            raise GameFileError(
                msg(
                    "That is not a plain text file. It is in {format} format. "
                    "Save the game as text (.txt) and try again.",
                    format=name,
                )
            )


def refuse_known_text(text: str) -> None:
    """Say what a file that could not be read seems to be, unless it names its game."""
    if not _GAME_TAG.search(text):
        for pattern, message in _TEXT_FORMATS.items():
            if re.search(pattern, text):
                raise GameFileError(message)
