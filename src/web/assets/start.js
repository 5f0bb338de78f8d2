// The start form: picks or takes dropped files, uploads them one by one, and ticks their collection.
import { byId, load } from "./server.js";

const MB = 2 ** 20;
const LISTED = 5;
const NO_SERVER = "The app does not answer. Start it again, and open its new link.";

const newId = () => [...crypto.getRandomValues(new Uint8Array(8))].map((it) => it.toString(16).padStart(2, "0")).join("");
const isHidden = (name) => name.split("/").some((part) => part.startsWith("."));
// Files that are added one by one to this page make one collection.
const looseId = newId();
let queue = Promise.resolve();
let waiting = 0;

function say(zone, text, isProblem = false) {
  const line = zone.querySelector(".progress");
  line.textContent = text;
  line.classList.toggle("problem", isProblem);
}

// Gives the reason if the file was not taken.
async function send(zone, query, file) {
  if (file.size > zone.dataset.fileMb * MB) return `It is larger than ${zone.dataset.fileMb} MB. Type its path instead.`;
  const body = await file.arrayBuffer().catch(() => null);
  if (!body) return "It could not be read.";
  const reply = await fetch(`/uploads?${new URLSearchParams(query)}`, { method: "POST", body }).catch(() => null);
  if (!reply || reply.status === 401) return NO_SERVER;
  return reply.ok ? null : reply.text();
}

async function show(zone, id) {
  const item = (await load(`/collections/${id}`)).page?.getElementById(`collection-${id}`);
  if (!item) return;
  byId(item.id)?.remove();
  // There is one draft at a time.
  if (zone.dataset.title) for (const box of zone.querySelectorAll(":checked")) box.checked = false;
  zone.querySelector(".collections").prepend(item);
}

// `files` are pairs of a name and a file. Returns what went wrong.
async function upload(zone, folder, files) {
  const { title = folder, files: most, totalMb } = zone.dataset;
  if (!files.length) return [`“${folder}” has no files.`];
  if (files.length > most || (folder && files.reduce((sum, [, file]) => sum + file.size, 0) > totalMb * MB)) {
    return [most === "1" ? "Add one file." : "That is more than a collection holds. Type the folder's path instead."];
  }
  const [collection, problems] = [title ? newId() : looseId, []];
  for (const [at, [name, file]] of files.entries()) {
    say(zone, `Copying ${at + 1} of ${files.length}: ${name}`);
    const reason = isHidden(name) ? "Hidden files are not read." : await send(zone, { collection, title, name }, file);
    if (reason === NO_SERVER) return [`Not everything was added. ${reason}`];
    if (reason) problems.push(`“${name}” was not added. ${reason}`);
  }
  if (problems.length < files.length) await show(zone, collection);
  return problems;
}

// `gather` gives pairs of a folder's name, which is empty for loose files, and its files.
function add(zone, gather) {
  const onward = zone.closest("form").querySelector(".onward button");
  waiting += 1;
  onward.disabled = true;
  queue = queue.then(async () => {
    const problems = [];
    try {
      for (const [folder, files] of await gather()) problems.push(...(await upload(zone, folder, files)));
    } catch {
      problems.push("That could not be read. Type its path instead.");
    }
    const more = problems.length > LISTED ? [`And ${problems.length - LISTED} more.`] : [];
    say(zone, problems.length ? [...problems.slice(0, LISTED), ...more].join("\n") : "Added.", problems.length > 0);
    onward.disabled = --waiting > 0;
  });
}

async function filesIn(directory, prefix = "") {
  const [reader, files] = [directory.createReader(), []];
  const next = () => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let entries = await next(); entries.length; entries = await next()) {
    for (const entry of entries.filter((it) => !isHidden(it.name))) {
      const name = prefix + entry.name;
      if (entry.isDirectory) files.push(...(await filesIn(entry, `${name}/`)));
      else files.push([name, await new Promise((done, fail) => entry.file(done, fail))]);
    }
  }
  return files;
}

document.addEventListener("click", ({ target }) => target.closest("[data-picks]")?.nextElementSibling.click());

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".uploads [type=file]") || !target.files.length) return;
  const picked = [...target.files];
  const [folder] = picked[0].webkitRelativePath.split("/");
  const files = picked.map((file) => [folder ? file.webkitRelativePath.slice(folder.length + 1) : file.name, file]);
  target.value = "";
  add(target.closest(".uploads"), () => [[folder, files.filter(([name]) => !folder || !isHidden(name))]]);
});

// A drop that misses its box would make the browser leave the form for the file.
const zoneFor = ({ target, dataTransfer }) =>
  dataTransfer.types.includes("Files") &&
  (target.closest?.(".uploads") ?? document.querySelector(".uploads:not([data-title])"));

document.addEventListener("dragover", (event) => {
  const zone = zoneFor(event);
  if (!zone) return;
  event.preventDefault();
  zone.closest("form").classList.add("dragging");
});

for (const name of ["dragleave", "drop"]) {
  document.addEventListener(name, () => document.querySelector(".dragging")?.classList.remove("dragging"));
}

document.addEventListener("drop", (event) => {
  const zone = zoneFor(event);
  if (!zone) return;
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter((it) => it.kind === "file");
  const dropped = items.map((it) => [it.webkitGetAsEntry(), it.getAsFile()]);
  const loose = dropped.filter(([entry]) => !entry?.isDirectory).map(([, file]) => [file.name, file]);
  const folders = dropped.filter(([entry]) => entry?.isDirectory);
  add(zone, async () => [
    ...(loose.length ? [["", loose]] : []),
    ...(await Promise.all(folders.map(async ([entry]) => [entry.name, await filesIn(entry)]))),
  ]);
});

document.addEventListener(
  "submit",
  (event) => {
    if (!event.target.matches(".start")) return;
    if (waiting) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const status = event.target.querySelector(".onward [role=status]");
    if (status && !event.submitter?.name) status.textContent = "Getting ready. Many files can take some minutes.";
  },
  true,
);

const problem = document.querySelector(".start .problem");
(problem?.closest(".field")?.querySelector("[aria-invalid]") ?? problem)?.focus();
problem?.scrollIntoView({ block: "center" });
