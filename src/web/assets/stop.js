// The stop review: tries settings as they are typed, and sends a decision once.
import { byId, latestOnly, load, swap, warn, warning } from "./server.js";

const loadTrial = latestOnly();
let isDeciding = false;

const onScreen = () => new FormData(byId("trial"));

// Only the notes are replaced, so that every field keeps its text and the focus.
function showRefusals(page, fields) {
  for (const field of fields) {
    const id = field.getAttribute("aria-describedby");
    swap(page, id);
    if (byId(id).textContent) field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
  }
}

async function trySettings() {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of onScreen()) query.set(name, value);
  const url = `${byId("trial").getAttribute("action")}?${query}`;
  history.replaceState(null, "", url);
  const loaded = await loadTrial(url);
  if (loaded?.trouble) return byId("result").replaceChildren(warning(loaded.trouble));
  if (!loaded) return;
  swap(loaded.page, "result", "curve");
  showRefusals(loaded.page, document.querySelectorAll("#trial [aria-describedby]"));
}

// True if it was taken.
async function decide(form) {
  const body = new URLSearchParams(new FormData(form));
  if (form.id === "search-on") for (const [name, value] of onScreen()) body.set(name, value);
  const { reply, page, trouble } = await load(form.getAttribute("action"), { method: "POST", body });
  if (reply?.redirected) {
    location.assign(reply.url);
    return true;
  }
  if (page?.getElementById("trial")) {
    byId("refusal")?.remove();
    showRefusals(page, document.querySelectorAll("#trial [aria-describedby], [data-choice] [aria-describedby]"));
    document.querySelector("#main [aria-invalid]")?.focus();
  } else {
    const refusal = page?.querySelector("[data-refusal] [role=alert]");
    warn(form, refusal ?? warning(`Not saved. ${trouble ?? "The server failed. Reload the page."}`));
  }
  return false;
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.id === "trial") trySettings();
});

// It captures, so that the handler of all other forms never sees these.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("#trial, [data-choice]")) return;
  event.preventDefault();
  event.stopPropagation();
  if (form.id === "trial") return trySettings();
  if (isDeciding) return;
  isDeciding = true;
  isDeciding = await decide(form);
}, true);

// The browser may bring the page back as it was left.
addEventListener("pageshow", () => (isDeciding = false));
