"""Every released slash command is still synced, with its options and choices. More may be added."""

import json
from pathlib import Path

RELEASED = json.loads(Path(__file__).with_name("commands.json").read_text())
OPTION_TYPES = {"string": 3, "integer": 4, "boolean": 5, "user": 6, "channel": 7, "attachment": 11}
SUBCOMMAND_TYPES = (1, 2)


def options_by_command(commands, prefix=""):
    found = {}
    for command in commands:
        name, options = prefix + command["name"], command.get("options", [])
        if any(option["type"] in SUBCOMMAND_TYPES for option in options):
            found |= options_by_command(options, f"{name} ")
        else:
            found[name] = {option["name"]: option for option in options}
    return found


def check_option(option, released, where):
    assert option["type"] == OPTION_TYPES[released["type"]], where
    assert option.get("required", False) == released["required"], where
    assert option.get("autocomplete", False) >= released.get("autocomplete", False), where
    choices = {choice["value"] for choice in option.get("choices", [])}
    assert choices >= set(released.get("choices", [])), where
    assert bool(choices) == ("choices" in released), where
    if option.get("min_value") is not None:
        assert option["min_value"] <= released["min_value"], where
    for limit in ("max_value", "max_length"):
        if option.get(limit) is not None:
            assert option[limit] >= released[limit], where


async def test_every_released_command_is_synced_and_takes_what_it_took(club):
    (sync,) = (request for request in club.env.http_requests if request.method == "PUT")
    synced = options_by_command(sync.json)
    assert set(RELEASED) <= set(synced)
    for command, released in RELEASED.items():
        assert set(released) <= set(synced[command]), command
        for name, option in synced[command].items():
            if name in released:
                check_option(option, released[name], f"/{command} {name}")
            else:
                assert not option.get("required"), f"/{command} has a new required option, {name}"
