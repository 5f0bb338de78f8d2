// The panel that shows a source beside the page.
import { byId, latestOnly, load, swap, warning } from "./server.js";

const loadSource = latestOnly();

// The link whose source is open.
export let opener = null;

function show({ page, trouble }) {
  const panel = byId("panel");
  const close = Object.assign(document.createElement("button"), { textContent: "Close", className: "close" });
  const source = page?.getElementById("source") ?? page?.querySelector("[role=alert]");
  panel.replaceChildren(close, source ?? warning(trouble ?? "The server refused."));
  panel.hidden = false;
  panel.scrollTop = 0;
  reveal(panel.querySelector("mark"));
}

// Scrolls the text or the table, and not the page, to its marked words.
function reveal(mark) {
  const box = mark?.closest(".text, .source-table");
  if (!box) return;
  const [inner, outer] = [mark, box].map((it) => it.getBoundingClientRect());
  box.scrollTop += inner.top - outer.top - Math.max(38, (outer.height - inner.height) / 2);
  box.scrollLeft += Math.max(0, inner.right - outer.right + 24);
}

export async function peek(link) {
  if (!byId("panel").contains(link)) {
    opener?.classList.remove("open");
    (opener = link).classList.add("open");
  }
  const loaded = await loadSource(link.href);
  if (loaded) show(loaded);
}

// After a form in the panel has changed something, the page behind it changes too.
export async function refresh(loaded) {
  show(loaded);
  byId("panel").focus({ preventScroll: true });
  const link = opener?.getAttribute("href");
  swap((await load(location.href)).page, "main", "bar");
  opener = [...byId("main").querySelectorAll("a")].find((it) => it.getAttribute("href") === link);
  opener?.classList.add("open");
}

export function close() {
  byId("panel").hidden = true;
  opener?.classList.remove("open");
  opener?.focus();
}

document.addEventListener("click", async (event) => {
  if (event.target.closest(".close")) return close();
  const link = event.target.closest("a.peek, a.cite[href^='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await peek(link);
  byId("panel").focus({ preventScroll: true });
});
