"""Makes SimCord's preview behave like Discord. All use of its pinned version's internals is here."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import simcord
import simcord.interactions
from simcord._settlement import _callback_is_parked, _is_parked
from simcord.preview import _action_plans, _snapshot
from simcord.preview._server import PreviewServer
from simcord.preview._snapshot import _history_window

from rendering.drawing.lettering import FONT_FILE

# A change of member loads every picture on the page again, which for 50 takes many seconds.
_MESSAGES_SHOWN = 10
_TICK_SECONDS = 0.25

_ADDITIONS = {
    # Controls belong under the picture, a board must fit the window, and Send must fit a phone.
    "/preview.css": """
        .channel-message:has(> .message-attachments) { display: flex; flex-direction: column; }
        .channel-message > .message-components { order: 1; }
        .attachment-image { max-height: max(320px, 45vh); color: transparent; }
        .channel-composer { grid-template-columns: minmax(0, 1fr); }

        /* Opening a menu reloads every picture, and the menu closes if that pushes it off the screen. */
        .attachment-image:not([src]) { visibility: hidden; display: block; width: 700px; overflow: hidden; }

        /* The page's fonts have no Hangul, and nor has every computer. The pictures' font does. */
        @font-face { font-family: Hangul; src: url("/fonts/hangul.otf"); unicode-range: U+AC00-D7A3; }
        :root { --preview-font-sans: "Noto Sans", "Noto Color Emoji", "Noto Sans Arabic",
            "Noto Sans Hebrew", "Noto Sans Devanagari", "Noto Sans SC", Hangul, sans-serif; }

        /* On a touch screen the download icon would always cover h8. The enlarged picture has its own. */
        @media (hover: none) { .attachment-media-actions { display: none; } }
    """,
    # The page loses the newest message when a picture loads. Follow it until the reader scrolls away.
    "/app.js": """
        {
          const timeline = document.getElementById("channel-timeline");
          const list = document.getElementById("channel-message-list");
          let newest, following;
          for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown"]) {
            timeline.addEventListener(gesture, (event) => {
              following = gesture === "pointerdown" && list.lastElementChild?.contains(event.target);
            }, { passive: true });
          }
          new ResizeObserver(() => {
            const last = list.lastElementChild?.dataset.messageId;
            following ||= last !== newest;
            newest = last;
            if (following) setTimeout(() => { timeline.scrollTop = timeline.scrollHeight; }, 50);
          }).observe(list);
        }

        // The page words a relative time only once, when it draws the message. Keep it current.
        // Only English is recognised. In another language it is worded afresh at each action.
        {
          const format = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
          const units = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
          const isRelative = /^(in|next|last|now|tomorrow|yesterday)\\b| ago$/;
          const update = () => {
            for (const time of document.querySelectorAll("time.discord-timestamp")) {
              if (!isRelative.test(time.textContent)) continue;
              const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
              const [unit, length] = units.find(([, each]) => Math.abs(seconds) >= each) ?? units.at(-1);
              const text = format.format(Math.round(seconds / length), unit);
              time.setAttribute("aria-live", "off");
              if (time.textContent !== text) time.textContent = text;
            }
          };
          setInterval(update, 1000);
        }
    """,
}


def patch_simcord() -> None:
    """Change the preview's page, its window of messages and its waiting. Call this before it starts."""
    serve, publish = PreviewServer._static, simcord.Preview._publish

    async def serve_with_additions(self: PreviewServer, request: Any) -> Any:
        response = await serve(self, request)
        if request.path in _ADDITIONS:
            response.text += _ADDITIONS[request.path]
        return response

    def publish_with_present_time(self: simcord.Preview, *args: Any, **kwargs: Any) -> None:
        self._advance_presentation_time()
        publish(self, *args, **kwargs)

    simcord.Preview._publish = publish_with_present_time  # type: ignore[method-assign]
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
    """Let simulated time pass as real time does, and show what the bot posts between actions."""
    offset = time.perf_counter() - env.backend.clock.elapsed
    posted, acted, was_busy = len(env.http_requests), len(env.backend.interactions), False
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        env.backend.advance_clock(max(0, time.perf_counter() - offset - env.backend.clock.elapsed))
        is_busy = env._operation_task is not None
        # The page updates itself after an action, and a refresh could collide with the next one.
        by_itself = not (is_busy or was_busy) and acted == len(env.backend.interactions)
        if by_itself and posted != len(env.http_requests):
            with suppress(simcord.SetupError):
                await preview.refresh()
        posted, acted, was_busy = len(env.http_requests), len(env.backend.interactions), is_busy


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
