// A menu closes on a choice, on Escape, and when a click or the focus goes elsewhere.
const openMenu = () => document.querySelector("details.menu[open]");

for (const kind of ["click", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    const menu = openMenu();
    if (menu && (!menu.contains(target) || (kind === "click" && target.closest("a")))) menu.open = false;
  });
}

addEventListener("keydown", (event) => {
  const menu = openMenu();
  if (!menu || event.key !== "Escape") return;
  event.stopPropagation();
  menu.open = false;
  menu.querySelector("summary").focus();
}, true);
