// Keeps a page true. One with a `data-live` element follows the server; if that element has
// `data-from`, it alone does, from that address. Any other page of a run is renewed when the run
// changes. Every page says when the server is gone.
import { isSending } from "./forms.js";
import { morph } from "./morph.js";
import { byId, load } from "./server.js";

const POLL_MS = 700;
const HEARTBEAT_MS = 2500;

let isPressing = false;
let changes = 0;

// Nothing may move from under a pointer between its press and its click.
addEventListener("pointerdown", ({ button }) => (isPressing = button === 0), true);
for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(end, ({ target }) => {
    if (end !== "blur" || target === window) setTimeout(() => (isPressing = false));
  }, true);
}
// Another script may put a newer page in place while a reply is on its way.
new MutationObserver(() => changes++).observe(document.querySelector(".columns"), { childList: true, subtree: true });

function say(trouble) {
  const text = trouble ? `${trouble} This page may be out of date. All that was done so far is saved.` : "";
  if (byId("lost").textContent !== text) byId("lost").textContent = text;
  document.body.classList.toggle("lost", Boolean(trouble));
}

function update(page, ids) {
  const focused = document.activeElement;
  for (const id of ids) {
    const fresh = page.getElementById(id);
    if (fresh && byId(id)) morph(byId(id), fresh);
  }
  if (!focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
  if (ids.includes("main")) document.title = page.title;
}

async function hasChanged() {
  // A decision must not change under its key or click. The server refuses one that is out of date.
  const address = !document.querySelector("#main :is([name=seen], [name=stop], #source)") && byId("main").dataset.check;
  const { page, trouble } = await (address ? load(address) : load("/icon.svg", { method: "HEAD" }));
  say(trouble);
  return address && page && page.body.textContent !== "no";
}

async function look(live) {
  const [from, seen] = [live?.dataset.from, changes];
  if (!live && !(await hasChanged())) return;
  const { page, trouble } = await load(from ?? location.href);
  say(trouble);
  if (page && !isSending && !isPressing && seen === changes) update(page, from ? [live.id] : ["main", "bar"]);
}

async function follow(waited) {
  const live = document.querySelector("[data-live]");
  const isDue = !document.hidden && (live || waited >= HEARTBEAT_MS);
  try {
    if (isDue) await look(live);
  } finally {
    setTimeout(follow, POLL_MS, isDue ? POLL_MS : waited + POLL_MS);
  }
}

setTimeout(follow, POLL_MS / 3, 0);
