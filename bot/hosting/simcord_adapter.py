"""Makes SimCord's preview behave like Discord. All use of its pinned version's internals is here."""

import asyncio
import time
from pathlib import Path
from typing import Any

import simcord
import simcord.interactions
from discord import InteractionResponseType
from simcord._settlement import _callback_is_parked, _is_parked
from simcord.preview import _action_plans, _snapshot
from simcord.preview._server import PreviewServer
from simcord.preview._snapshot import _history_window

from rendering.drawing.lettering import FONT_FILE

# A change of member loads every picture on the page again, which for 50 takes many seconds.
_MESSAGES_SHOWN = 10
_TICK_SECONDS = 0.25
# Each file there is added to the end of the preview's own file of that name.
_ADDITIONS = Path(__file__).with_name("demo_page")
_SUGGESTIONS = InteractionResponseType.autocomplete_result.value


def patch_simcord() -> None:
    """Change the preview's page, its window of messages and its waiting. Call this before it starts."""
    serve, act, turn = PreviewServer._static, simcord.Preview._action, asyncio.Lock()
    additions = {f"/{file.name}": file.read_text(encoding="utf-8") for file in _ADDITIONS.iterdir()}

    async def serve_with_additions(self: PreviewServer, request: Any) -> Any:
        response = await serve(self, request)
        if request.path in additions:
            response.text += additions[request.path]
        return response

    async def act_in_turn(self: Any, context_id: str | None, body: Any) -> Any:
        # SimCord would refuse an action while another tab's is running.
        async with turn:
            if body.get("kind") in ("click", "select"):
                # What a menu held when it was last opened would hide what the bot now puts in it.
                self._get_page(context_id).candidate_queries.clear()
            return await act(self, context_id, body)

    simcord.Preview._action = act_in_turn  # type: ignore[method-assign]
    PreviewServer._static = serve_with_additions  # type: ignore[method-assign]
    PreviewServer._STATIC_FILES["/fonts/hangul.otf"] = str(FONT_FILE)
    PreviewServer._FONT_FILES |= {str(FONT_FILE)}
    for module in (_action_plans, _snapshot):
        module.__dict__["HISTORY_WINDOW_SIZE"] = _MESSAGES_SHOWN
    _action_plans.__dict__["HISTORY_STEP"] = _MESSAGES_SHOWN // 2
    _snapshot.__dict__["_history_window"] = _window_following_newest
    # A change of member opens the channel at its end, not at the bot's last message.
    simcord.Preview._initial_target = lambda *_: None  # type: ignore[method-assign]
    simcord.env.__dict__.update(SHORTER_WAITS)


def set_members_locale(locale: str) -> None:
    """Have every interaction come from a Discord client in this locale. SimCord's are all American."""
    build = simcord.interactions.base_payload

    def build_with_locale(*args: Any, **kwargs: Any) -> Any:
        record, payload = build(*args, **kwargs)
        return record, payload | {"locale": locale}

    simcord.interactions.base_payload = build_with_locale


def wait_for_slow_replies(env: simcord.Env) -> None:
    """Lift the three seconds for a first reply, so that a busy computer loses no tap in the demo."""
    create = env.backend.new_interaction

    def create_without_deadline(*args: Any, **kwargs: Any) -> Any:
        interaction = create(*args, **kwargs)
        interaction.initial_response_deadline = None
        return interaction

    env.backend.new_interaction = create_without_deadline  # type: ignore[method-assign]


async def run_in_real_time(env: simcord.Env, preview: simcord.Preview) -> None:
    """Let simulated time pass as real time does, and bring each open page up to date with the bot's posts."""
    offset = time.perf_counter() - env.backend.clock.elapsed
    publish = preview._publish
    shown: dict[str, int] = {}

    def publish_and_note(page: Any, **kwargs: Any) -> None:
        preview._advance_presentation_time()
        publish(page, **kwargs)
        shown[page.id] = _last_change(env)

    preview._publish = publish_and_note  # type: ignore[method-assign]
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        env.backend.advance_clock(max(0, time.perf_counter() - offset - env.backend.clock.elapsed))
        # `preview.refresh()` waits for the bot, and an action that arrives meanwhile blanks its page.
        for page in list(preview._pages.values()):
            is_behind = page is not preview._python and shown.get(page.id) != _last_change(env)
            if is_behind and env._operation_task is None and page.id in preview._pages:
                publish_and_note(page, reason="refresh")


def _last_change(env: simcord.Env) -> int:
    """Number the bot's last call that could change the chat. A needless update can cost the page a tap."""
    for number in reversed(range(len(env.http_requests))):
        call = env.http_requests[number]
        is_suggestions = isinstance(call.json, dict) and call.json.get("type") == _SUGGESTIONS
        if call.method != "GET" and not is_suggestions:
            return number
    return 0


def _window_following_newest(page: Any, visible: list[Any]) -> Any:
    """Choose the messages on the page, so that it shows the one in focus and then follows new ones."""
    ids = [message.id for message in visible]
    if page.window_end_id == page.target_id and page.target_id in ids:
        # SimCord would begin 24 messages before the one in focus, which our shorter page then leaves out.
        later = ids[ids.index(page.target_id) :]
        page.window_end_id = later[:_MESSAGES_SHOWN][-1]
    if ids and page.window_end_id == ids[-1]:
        page.window_end_id = None
    return _history_window(page, visible)


def _is_timer_far_off(state: Any, timer: Any, deadline: float) -> bool:
    return _callback_is_parked(state, timer, min(deadline, state.loop.time() + 1))


def _is_idle_or_serves_a_page(state: Any, task: Any, deadline: float) -> bool:
    frame = task.get_coro().cr_frame
    package = frame.f_globals["__name__"].partition(".")[0] if frame else None
    return package in ("aiohttp", "web") or _is_parked(state, task, deadline)


# After each action SimCord waits until the bot is idle. Without these, that would be until a deadline that
# is under a minute away, or until every live board was closed.
SHORTER_WAITS = {"_callback_is_parked": _is_timer_far_off, "_is_parked": _is_idle_or_serves_a_page}
