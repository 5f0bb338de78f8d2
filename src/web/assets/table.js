// Opens a grid's cells in place, and moves among them by the arrow keys.
import { byId, load, swap, warn, warning } from "./server.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const find = (selector) => document.querySelector(`#table ${selector}`);
const openCell = () => find("[aria-expanded=true]");
let isBusy = false;

async function show(url, options) {
  // A second key must not answer for a cell that nobody has seen.
  if (isBusy) return;
  isBusy = true;
  const { reply, page, trouble } = await load(url, options);
  isBusy = false;
  if (!page?.getElementById("table")) {
    const note = page?.querySelector("[role=alert]") ?? warning(`Not done. ${trouble ?? "The server failed."}`);
    return warn(find("form") ?? byId("table"), note);
  }
  const [was, left] = [openCell()?.id, find(".scroll").scrollLeft];
  swap(page, "table");
  find(".scroll").scrollLeft = left;
  if (reply.ok) history.replaceState(null, "", reply.url);
  byId("cell")?.scrollIntoView({ block: "nearest" });
  focus(openCell() ?? byId(was));
}

function focus(cell) {
  if (!cell) return;
  for (const it of document.querySelectorAll(".values td a[tabindex='0']")) it.tabIndex = -1;
  cell.tabIndex = 0;
  cell.focus();
}

function neighbour(cell, [down, right]) {
  const rows = [...document.querySelectorAll(".values")];
  const row = rows[rows.indexOf(cell.closest("tr")) + down];
  return row?.cells[cell.closest("td").cellIndex + right]?.querySelector("[data-cell]");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("#table a[data-cell]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = new URL(link.href);
  const name = find("[name=as]")?.value;
  if (name) url.searchParams.set("as", name);
  show(url);
});

// These two capture, so that they come before the handlers of the whole app.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("#table form")) return;
  event.preventDefault();
  event.stopPropagation();
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  show(event.target.action, { method: "POST", body });
}, true);

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!byId("table") || event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = target.matches("input");
  if (key === "Escape" && (isTyping || byId("panel").hidden)) {
    event.stopPropagation();
    isTyping ? focus(openCell()) : find("[data-close]")?.click();
  } else if (key === "e" && !isTyping) {
    event.preventDefault();
    find("[name=value]")?.focus();
    find("[name=value]")?.select();
  } else if (STEPS[key] && target.matches(".values td a")) {
    event.preventDefault();
    const next = neighbour(target, STEPS[key]);
    // An open cell follows the focus, so that a key acts on the cell that has it.
    openCell() ? next?.click() : focus(next);
  }
}, true);
