// Updates the server's pages in place. The scripts only move in parts of those pages.
import "./follow.js";
import "./forms.js";
import "./keys.js";
import "./menu.js";
import "./start.js";
import "./stop.js";
import "./table.js";

if (new URLSearchParams(location.search).has("token")) history.replaceState(null, "", location.pathname);
