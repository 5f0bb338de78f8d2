// Asks the server for pages, and says so when it gives none.

const PATIENCE_MS = 30_000;
const GONE = "The app's server does not answer. Start Inquest again, and this page will go on from here.";
const RESTARTED = "The app was restarted. Open its new link in another tab, and this page will go on from here.";

export const byId = (id) => document.getElementById(id);

// Gives the page and its reply, or else the trouble in words.
export async function load(url, options) {
  try {
    const reply = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS), ...options });
    if (reply.status === 401) return { trouble: RESTARTED };
    return { reply, page: new DOMParser().parseFromString(await reply.text(), "text/html") };
  } catch {
    return { trouble: GONE };
  }
}

// A `load` that gives null for a reply which a later one has overtaken.
export function latestOnly() {
  let latest = 0;
  return async (url) => {
    const turn = ++latest;
    const loaded = await load(url);
    return turn === latest ? loaded : null;
  };
}

export function swap(page, ...ids) {
  for (const id of ids) {
    const fresh = page?.getElementById(id);
    if (fresh) byId(id)?.replaceWith(fresh);
  }
}

export function warning(text) {
  const note = Object.assign(document.createElement("p"), { className: "note bad", textContent: text });
  note.setAttribute("role", "alert");
  return note;
}

// There is one such note at a time, first in its `place`.
export function warn(place, note) {
  byId("refusal")?.remove();
  note.id = "refusal";
  place.prepend(note);
  note.scrollIntoView({ block: "nearest" });
}
