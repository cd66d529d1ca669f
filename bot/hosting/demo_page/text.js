// Added to the end of SimCord's module of this name.

// The page words a relative time only when it draws the message. Word it afresh every second.
{
  const render = renderTimestamp;
  renderTimestamp = (parent, token, options) => {
    render(parent, token, options);
    if (token.style !== "R") return;
    const time = parent.lastChild;
    time.setAttribute("aria-live", "off");
    const timer = setInterval(() => {
      if (!time.isConnected) return clearInterval(timer);
      const fresh = document.createElement("span");
      render(fresh, token, { ...options, presentationTime: Date.now() });
      if (time.textContent !== fresh.textContent) time.textContent = fresh.textContent;
    }, 1000);
  };
}
