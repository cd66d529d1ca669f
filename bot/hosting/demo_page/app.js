// Added to the end of SimCord's module of this name, whose `state`, `selections` and `dispatch` it uses.

// The page loses the newest message when a picture loads. Follow it until the reader scrolls away.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let newest, following;
  for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    timeline.addEventListener(gesture, (event) => {
      following = gesture === "pointerdown" && list.lastElementChild?.contains(event.target)
        && !event.target.closest("[data-leads-to]");
    }, { passive: true });
  }
  // A message that is taller than the screen is shown from its first line, if its first buttons still fit.
  const follow = () => {
    timeline.scrollTop = timeline.scrollHeight;
    const [text, button] = [".message-content", ".message-components button"]
      .map((part) => list.lastElementChild?.querySelector(part)?.getBoundingClientRect());
    if (!text || !button) return;
    const { top, bottom } = timeline.getBoundingClientRect();
    timeline.scrollTop -= Math.max(0, Math.min(top - text.top, bottom - button.bottom));
  };
  new ResizeObserver(() => {
    const last = list.lastElementChild?.dataset.messageId;
    following = !state.snapshot?.history.hasAfter && (following || last !== newest);
    newest = last;
    if (following) setTimeout(follow, 50);
  }).observe(list);
}

// Discord asks for suggestions as soon as an option has the focus, but the page waits for a keystroke.
document.addEventListener("focusin", ({ target }) => {
  const isBlank = target.matches(".command-option-input:read-write") && !target.value;
  if (isBlank && document.querySelector(".command-empty")) target.dispatchEvent(new Event("input"));
});

// A link to a message leads to that message here, and never to discord.com.
{
  const list = document.getElementById("channel-message-list");
  new MutationObserver(() => {
    for (const link of list.querySelectorAll('a[href^="https://discord.com/"]')) {
      link.dataset.leadsTo = link.pathname.split("/")[4] ?? "";
      link.href = location.href;
    }
  }).observe(list, { childList: true, subtree: true });
  list.addEventListener("click", (event) => {
    const link = event.target.closest("[data-leads-to]");
    if (!link) return;
    event.preventDefault();
    const shown = list.querySelector(`[data-message-id="${link.dataset.leadsTo}"]`);
    if (shown) shown.scrollIntoView();
    else if (link.dataset.leadsTo) dispatch("focus", { target_id: link.dataset.leadsTo });
  });
}

// The page keeps a menu's choice by the menu's place, and would show it as a raw id in whichever menu
// takes that place. Forget the choices when the messages change, unless a menu or a form is open.
{
  const { observe } = selections;
  selections.observe = (snapshot, ...rest) => {
    const hasChanged = fingerprint(snapshot.messages) !== fingerprint(state.snapshot?.messages);
    if (hasChanged && !state.dropdown && !state.modalHandle) selections.reset();
    observe(snapshot, ...rest);
  };
}
