// Opens a grid's cells in place, sorts it, adds to it, and moves among its cells by the arrow keys.
import { byId, load, swap, warn, warning } from "./server.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const find = (selector) => document.querySelector(`#table ${selector}`);
const openCell = () => find("[aria-expanded=true]");
const boxes = () => [...document.querySelectorAll("#table form[id] input:not([type])")];
let isBusy = false;
// What was chosen while the page was busy, to be done next.
let queued = null;
// The page stays as it is between a press and its click.
let released = null;
addEventListener("pointerdown", ({ button }) => {
  if (button !== 0) return;
  released = new Promise((done) => {
    const ends = new AbortController();
    const end = () => (ends.abort(), setTimeout(done));
    for (const it of ["pointerup", "pointercancel", "blur"]) addEventListener(it, end, { signal: ends.signal });
  });
}, true);

// What was typed outlives the reply, unless it was in the form that the server has `taken`.
function replace(page, taken) {
  const typed = boxes().filter((box) => box.form.id !== taken?.id && box.value !== box.defaultValue);
  const drafts = typed.map((box) => [box.form.id, box.name, box.value]);
  const left = byId("sheet").scrollLeft;
  swap(page, "main", "bar");
  byId("sheet").scrollLeft = left;
  for (const [form, name, value] of drafts) if (byId(form)) byId(form).elements[name].value = value;
}

// `then` says where the focus goes.
async function show(url, then, form, body) {
  isBusy = true;
  const { reply, page, trouble } = await load(url, form && { method: "POST", body });
  await released;
  isBusy = false;
  if (page?.getElementById("table")) {
    const [was, typing] = [openCell()?.id, document.activeElement.closest("#additions input")?.id];
    if (reply.ok) history.replaceState(null, "", reply.url);
    replace(page, reply.ok ? form : null);
    typing && !form ? byId(typing).focus() : then(was, reply.ok);
  } else {
    const note = page?.querySelector("[role=alert]") ?? warning(`Not done. ${trouble ?? "The server failed."}`);
    warn(form ?? find("#cell form") ?? byId("table"), note);
  }
  const next = queued;
  queued = null;
  next?.();
}

function toCell(was) {
  byId("cell")?.scrollIntoView({ block: "nearest" });
  focus(openCell() ?? byId(was));
}

function toAddition(what, isAdded) {
  const added = find(what === "row" ? ".values:last-child" : "thead th:last-child");
  if (isAdded) added?.scrollIntoView({ block: "nearest", inline: "nearest" });
  byId(`new-${what}`)?.focus();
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

function follow(link) {
  // Its address may be another by then.
  if (isBusy) return void (queued = () => follow(byId(link.id) ?? link));
  const url = new URL(link.href);
  const name = find("[name=as]")?.value;
  if (name) url.searchParams.set("as", name);
  show(url, link.matches("[data-sort]") ? () => byId(link.id).focus() : toCell);
}

function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const what = body.get("add");
  // A second key must not answer for a cell that nobody has seen, nor a second click add again.
  if (isBusy) return void (what && (queued = () => byId(form.id).checkValidity() && send(byId(form.id))));
  show(form.getAttribute("action"), what ? (_, isAdded) => toAddition(what, isAdded) : toCell, form, body);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("#table a[data-cell], #table a[data-sort]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link);
});

// These two capture, so that they come before the handlers of the whole app.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("#cell form, #additions form")) return;
  event.preventDefault();
  event.stopPropagation();
  send(event.target, event.submitter);
}, true);

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!byId("table") || event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = target.matches("input");
  if (key === "Escape" && (isTyping || byId("panel").hidden)) {
    event.stopPropagation();
    isTyping ? focus(openCell() ?? find(".values td a[tabindex='0']")) : find("[data-close]")?.click();
  } else if (key === "e" && !isTyping) {
    event.preventDefault();
    find("[name=value]")?.focus();
    find("[name=value]")?.select();
  } else if (STEPS[key] && target.matches(".values td a")) {
    event.preventDefault();
    const next = neighbour(target, STEPS[key]);
    // An open cell follows the focus, so that a key acts on the cell that has it.
    openCell() ? next?.click() : focus(next);
    if (!next && key === "ArrowUp") byId(`sort-${target.closest("td").cellIndex}`).focus();
  } else if (STEPS[key] && target.matches("[data-sort]")) {
    event.preventDefault();
    const [[down, right], column] = [STEPS[key], target.closest("th").cellIndex];
    if (down > 0) focus(openCell() ?? find(".values")?.cells[column || 1].querySelector("a"));
    else byId(`sort-${column + right}`)?.focus();
  }
}, true);
