"""Discord's limits that SimCord does not hold a bot to."""

import re


def check_request(request):
    body = request.json
    if isinstance(body, list):
        assert len(body) <= 100
        for command in filter(_is_slash_command, body):
            assert _check_command(command) <= 8000, command["name"]
    elif request.path.endswith("/threads"):
        assert 1 <= len(body["name"]) <= 100
    elif isinstance(body, dict):
        _check_message(body.get("data") or body)


def _is_slash_command(command):
    """An item of a context menu has only a name, which may have capitals."""
    assert 1 <= len(command["name"]) <= 32
    return command.get("type", 1) == 1


def _check_command(command):
    """Returns its length, as Discord sums it."""
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])
    assert not command.get("name_localizations"), "names stay English"
    assert 1 < len(_longest(command, "description")) <= 100, command["name"]
    assert not command["description"].endswith("…"), f"{command['name']} has no description, or a cut one"
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(options) <= 25
    assert not (choices and command.get("autocomplete"))
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    own = len(command["name"]) + len(_longest(command, "description")) + _check_choices(choices)
    return own + sum(map(_check_command, options))


def _longest(fields, key):
    """Discord counts a field's longest translation."""
    return max([str(fields[key]), *(fields.get(f"{key}_localizations") or {}).values()], key=len)


def _check_choices(choices):
    assert len(choices) <= 25
    texts = [_longest(choice, key) for choice in choices for key in ("name", "value")]
    assert all(1 <= len(text) <= 100 for text in texts), texts
    return sum(map(len, texts))


def _check_message(message):
    _check_choices(message.get("choices", []))
    if content := message.get("content"):
        assert len(content) <= 2000
        assert not (len(content) == 2000 and content.endswith("…")), "a message was cut short"
        assert not message.get("allowed_mentions", {}).get("parse"), "a name could ping"
    assert len(str(message.get("nonce", ""))) <= 25
    assert len(message.get("attachments", [])) <= 10
    for attachment in message.get("attachments", []):
        if attachment["filename"].endswith((".png", ".gif")):
            assert 1 <= len(attachment.get("description") or "") <= 1024, attachment
    check_components(message.get("components") or [])


def check_components(rows):
    assert len(rows) <= 5
    for row in rows:
        assert 1 <= len(row["components"]) <= 5
        for control in row["components"]:
            _check_control(control)


def _check_control(control):
    assert 1 <= len(control["url"]) <= 512 if "url" in control else 1 <= len(control["custom_id"]) <= 100
    assert len(control.get("label", "")) <= 38, "too long for a phone"
    assert len(control.get("placeholder", "")) <= 150
    assert len(control.get("options", [])) <= 25
    for option in control.get("options", []):
        assert all(len(option.get(key) or "") <= 100 for key in ("label", "value", "description")), option
