// Updates the server's pages in place. It builds no markup: it only moves in parts of those pages.
"use strict";

const POLL_MS = 700;
const byId = (id) => document.getElementById(id);
let opener = null;
let latest = 0;
let isSending = false;

// Gives null for a reply that a later request has overtaken.
async function load(url, options) {
  const turn = ++latest;
  const text = await (await fetch(url, options)).text();
  return turn === latest ? new DOMParser().parseFromString(text, "text/html") : null;
}

function swap(page, ...ids) {
  for (const id of ids) {
    const fresh = page?.getElementById(id);
    if (fresh) byId(id)?.replaceWith(fresh);
  }
}

function post(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  return load(form.action, { method: "POST", body });
}

function showSource(page) {
  if (!page) return;
  const panel = byId("panel");
  const close = Object.assign(document.createElement("button"), { textContent: "Close", className: "close" });
  panel.replaceChildren(close, page.getElementById("source") ?? page.querySelector("[role=alert]") ?? "The server refused.");
  panel.hidden = false;
  panel.scrollTop = 0;
  const mark = panel.querySelector("mark");
  if (mark) mark.parentElement.scrollTop = mark.offsetTop - 38;
}

async function peek(link) {
  if (!byId("panel").contains(link)) {
    opener?.classList.remove("open");
    (opener = link).classList.add("open");
  }
  showSource(await load(link.href));
}

function closePanel() {
  byId("panel").hidden = true;
  opener?.classList.remove("open");
  opener?.focus();
}

document.addEventListener("click", async (event) => {
  if (event.target.closest(".close")) return closePanel();
  const link = event.target.closest("a.peek, a.cite[href^='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await peek(link);
  byId("panel").focus({ preventScroll: true });
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const inPanel = form.matches("#panel [data-panel]");
  if (!inPanel && !form.matches("[data-swap]")) return;
  event.preventDefault();
  // A key that is held down must not judge a record that nobody has seen.
  if (isSending) return;
  isSending = true;
  try {
    const page = await post(form, event.submitter);
    if (!inPanel) return swap(page, "main", "bar");
    showSource(page);
    byId("panel").focus({ preventScroll: true });
    const link = opener?.getAttribute("href");
    swap(await load(location.href), "main");
    opener = [...byId("main").querySelectorAll("a")].find((it) => it.getAttribute("href") === link);
    opener?.classList.add("open");
  } finally {
    isSending = false;
  }
});

document.addEventListener("input", async ({ target }) => {
  if (!target.matches("[data-tries], [data-auto] *")) return;
  const fields = [...document.querySelectorAll("[data-tries], [data-auto] input")];
  const query = "?" + new URLSearchParams(fields.map((field) => [field.name, field.value]));
  history.replaceState(null, "", query);
  swap(await load(query), "result", "curve");
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key === "Escape") return isTyping ? event.target.blur() : closePanel();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const rows = [...document.querySelectorAll("[data-row]")];
  const step = { j: 1, k: -1 }[event.key];
  if (step && rows.length) {
    const next = rows[rows.indexOf(opener) + step];
    next?.focus();
    return next && peek(next);
  }
  const control = [...document.querySelectorAll("[data-key]")].find((it) => it.dataset.key === event.key);
  if (!control || event.repeat) return;
  event.preventDefault();
  control.matches("button") ? control.click() : control.focus();
});

// While a run goes on, its page follows it, unless the reader is in the middle of something.
async function follow() {
  const main = byId("main");
  const isBusy = () =>
    isSending || main.querySelector("details[open], input:focus") || !getSelection().isCollapsed;
  if (main.matches("[data-live]") && !isBusy()) {
    const reply = await fetch(location.href).catch(() => null);
    const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
    if (!isBusy()) {
      const focusable = () => [...document.querySelectorAll("a, button, input, summary")];
      const focus = focusable().indexOf(document.activeElement);
      const typed = main.querySelector("input[name=note]")?.value;
      swap(page, "main", "bar");
      if (typed) byId("main").querySelector("input[name=note]")?.setAttribute("value", typed);
      focusable()[focus]?.focus({ preventScroll: true });
    }
  }
  setTimeout(follow, POLL_MS);
}

if (new URLSearchParams(location.search).has("token")) history.replaceState(null, "", location.pathname);
setTimeout(follow, POLL_MS / 3);
