"""Two mends to SimCord's page, so that it reads as Discord does. They lean on its pinned version."""

from typing import Any

from simcord.preview._server import PreviewServer

_ADDITIONS = {
    # Controls belong under the picture.
    "/preview.css": """
        .channel-message:has(> .message-attachments) { display: flex; flex-direction: column; }
        .channel-message > .message-components { order: 1; }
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
    """,
}


def mend_page() -> None:
    serve = PreviewServer._static

    async def serve_mended(self: PreviewServer, request: Any) -> Any:
        response = await serve(self, request)
        if request.path in _ADDITIONS:
            response.text += _ADDITIONS[request.path]
        return response

    PreviewServer._static = serve_mended  # type: ignore[method-assign]
