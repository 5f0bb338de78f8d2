// Makes part of the page like a fresh copy of it, and touches only what differs. An element that
// stays keeps its focus, its typed text, its scrolling and a click that has begun on it.

// What the reader or a script has set, which the server knows nothing of.
const OWN_ATTRIBUTES = ["open", "tabindex"];

// Two nodes with one key are one thing. A link or a form that leads elsewhere is another thing.
function key(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  if (node.id) return `#${node.id}`;
  const link = node.matches("li, tr") ? node.querySelector("a") : node;
  const names = ["action", "name", "aria-label"].map((it) => node.getAttribute(it));
  return [node.nodeName, link?.getAttribute("href"), node.matches("button") && node.value, ...names].join();
}

// The longest common subsequence, as a map from each fresh node to the old one that it is.
function match(old, fresh) {
  const [a, b] = [old.map(key), fresh.map(key)];
  if (a.join("\n") === b.join("\n")) return new Map(fresh.map((node, at) => [node, old[at]]));
  const longest = Array.from({ length: a.length + 1 }, () => new Uint32Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    // What has the focus outweighs all its neighbours.
    const worth = old[i].contains(document.activeElement) ? a.length : 1;
    for (let j = b.length - 1; j >= 0; j--) {
      longest[i][j] = Math.max(longest[i + 1][j], longest[i][j + 1], a[i] === b[j] ? longest[i + 1][j + 1] + worth : 0);
    }
  }
  const pairs = new Map();
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const worth = old[i].contains(document.activeElement) ? a.length : 1;
    if (a[i] === b[j] && longest[i][j] === longest[i + 1][j + 1] + worth) pairs.set(fresh[j++], old[i++]);
    else if (longest[i][j] === longest[i + 1][j]) i++;
    else j++;
  }
  return pairs;
}

function copyAttributes(old, fresh) {
  if (old.matches("a.open")) fresh.classList.add("open");
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OWN_ATTRIBUTES.includes(name) || value === old.getAttribute(name)) continue;
    value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
  }
}

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  copyAttributes(old, fresh);
  const before = [...old.childNodes].filter((it) => it.id !== "refusal");
  const after = [...fresh.childNodes];
  const pairs = match(before, after);
  const kept = new Set(pairs.values());
  for (const node of before) if (!kept.has(node)) node.remove();
  let next = null;
  for (const node of after.reverse()) {
    const same = pairs.get(node);
    same ? morph(same, node) : old.insertBefore(node, next);
    next = same ?? node;
  }
}
