// Sends forms. One that is not taken stays as it was filled in, with the reason beside it.
//
// `data-swap` replaces the page with the reply, and `data-swap="top"` also scrolls to its top.
// `data-panel` does that for the panel. Any other form is left to the browser.
import * as panel from "./panel.js";
import { byId, latestOnly, load, swap, warn, warning } from "./server.js";

const loadTrial = latestOnly();
let checked = null;

export let isSending = false;

const notSaved = (trouble) => warning(`Not saved. ${trouble}`);

// The text boxes of the page's forms, each by its form's record and its own name.
function boxes() {
  const all = [...document.querySelectorAll("#main form input:not([type])")];
  const key = ({ form: { elements }, name }) => [elements.record?.value, elements.stage?.value, name].join();
  return new Map(all.filter((box) => box.form.elements.record).map((box) => [key(box), box]));
}

// What was typed for other records outlives the reply to this form.
function swapAround(form, page) {
  const typed = [...boxes()].filter(([, box]) => box.form !== form && box.value !== box.defaultValue);
  swap(page, "main", "bar");
  const fresh = boxes();
  for (const [key, { value }] of typed) if (fresh.has(key)) fresh.get(key).value = value;
}

async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const loaded = await load(form.getAttribute("action"), { method: "POST", body });
  const { reply, page, trouble } = loaded;
  if (trouble) return warn(form, notSaved(trouble));
  if (!page.getElementById("main")) return warn(form, notSaved("The server failed. Reload the page."));
  const refusal = page.querySelector("[data-refusal] [role=alert]");
  if (refusal) return warn(form, refusal);
  if (form.closest("#panel")) return panel.refresh(loaded);
  swapAround(form, page);
  if (reply.redirected) history.replaceState(null, "", reply.url);
  if (form.dataset.swap === "top") scrollTo(0, 0);
}

// With no server, the browser would replace the form with an error page of its own.
async function leaveToBrowser(form, submitter) {
  const { trouble } = await load("/icon.svg", { method: "HEAD" });
  if (trouble) return warn(form, notSaved(trouble));
  checked = form;
  form.requestSubmit(submitter);
  checked = null;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form === checked || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  // A second key must not judge a record that nobody has seen.
  if (isSending) return;
  isSending = true;
  try {
    const isOurs = form.matches("[data-swap], #panel [data-panel]");
    await (isOurs ? send : leaveToBrowser)(form, event.submitter);
  } finally {
    isSending = false;
  }
});

document.addEventListener("input", async ({ target }) => {
  if (!target.matches("[data-auto] *")) return;
  const fields = [...document.querySelectorAll("[data-auto] input")];
  const query = new URLSearchParams(location.search);
  for (const field of fields) query.set(field.name, field.value);
  history.replaceState(null, "", `?${query}`);
  const loaded = await loadTrial(`?${query}`);
  if (loaded?.trouble) warn(byId("result"), warning(loaded.trouble));
  swap(loaded?.page, "result");
});
