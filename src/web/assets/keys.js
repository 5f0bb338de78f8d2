// A key presses or focuses the control whose `data-key` it is; j and k walk the `data-row` links.
import * as panel from "./panel.js";

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key === "Escape") return isTyping ? event.target.blur() : panel.close();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const rows = [...document.querySelectorAll("[data-row]")];
  const step = { j: 1, k: -1 }[key];
  if (step && rows.length) {
    const next = rows[rows.indexOf(panel.opener) + step];
    next?.focus();
    return next && panel.peek(next);
  }
  const control = [...document.querySelectorAll("[data-key]")].find((it) => it.dataset.key === key);
  if (!control || event.repeat) return;
  event.preventDefault();
  control.matches("button, a") ? control.click() : control.focus();
});
