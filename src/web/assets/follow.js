// While a run goes on, its page follows it, unless the reader is in the middle of something.
import { isSending } from "./forms.js";
import { byId, load, swap, warn, warning } from "./server.js";

const POLL_MS = 700;

function isBusy(main) {
  const isInUse = main.querySelector("details[open], input:focus") || !getSelection().isCollapsed;
  return isSending || isInUse || !main.isConnected;
}

function update(main, page) {
  const focusable = () => [...document.querySelectorAll("a, button, input, summary")];
  const focus = focusable().indexOf(document.activeElement);
  const typed = main.querySelector("input[name=note]")?.value;
  swap(page, "main", "bar");
  if (typed) byId("main").querySelector("input[name=note]")?.setAttribute("value", typed);
  focusable()[focus]?.focus({ preventScroll: true });
}

async function follow() {
  const main = byId("main");
  if (main.matches("[data-live], :has([data-live])") && !isBusy(main)) {
    const { page, trouble } = await load(location.href);
    if (trouble && !byId("refusal")) warn(main, warning(trouble));
    if (page && !isBusy(main)) update(main, page);
  }
  setTimeout(follow, POLL_MS);
}

setTimeout(follow, POLL_MS / 3);
