"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const names = ["text", "harm", "sdk", "status", "reach", "size", "risk", "order"];
  const controls = byId("filter") ? names.map((name) => [name, byId(`filter-${name}`)]) : [];
  const squeezed = (text) => text.toLowerCase().replace(/\s+/g, " ").trim();
  // The entries are in the order of their rank, which breaks every tie.
  const rows = all(".entry").map((entry) => ({ entry, ...entry.dataset, text: textOf(entry), reach: reachOf(entry) }));
  // The address ends in #ENTRY?FILTER, where each part may be empty.
  let linked = "";

  // What every entry says would match any text, and so would the code of a patch.
  function textOf(entry) {
    const copy = entry.cloneNode(true);
    copy.querySelectorAll(".help, .patch").forEach((part) => part.remove());
    return squeezed(copy.textContent);
  }

  function reachOf(entry) {
    return entry.dataset.reach
      .split(";")
      .filter(Boolean)
      .map((row) => row.split(","))
      .map(([bridge, harm, count]) => ({ bridge, harm, count: Number(count) }));
  }

  function writeAddress() {
    const filter = new URLSearchParams(controls.filter(([, control]) => control.value).map(([name, control]) => [name, control.value]));
    history.replaceState(null, "", `#${encodeURIComponent(linked)}${filter.size ? "?" : ""}${filter}`);
  }

  // met counts the real resources that have the filter's harm on the filter's bridge.
  function met(row, { reach, harm }) {
    const counts = (hit) => (reach === "met" || hit.bridge.startsWith(reach)) && (!harm || hit.harm === harm);
    return row.reach.filter(counts).reduce((sum, hit) => sum + hit.count, 0);
  }

  function matches(row, filter) {
    return (
      filter.text.split(",").every((phrase) => row.text.includes(squeezed(phrase))) &&
      (met(row, filter) > 0 || (!filter.reach && (!filter.harm || row.harm === filter.harm))) &&
      (!filter.sdk || row.sdks.split(" ").includes(filter.sdk)) &&
      (!filter.status || row.status === filter.status) &&
      (!filter.size || Number(row.size) <= Number(filter.size)) &&
      (!filter.risk || row.risk === filter.risk)
    );
  }

  // A row that lacks what it is ordered by comes last.
  const last = Number.MAX_SAFE_INTEGER;
  const placeAmongOptions = (name) => (row) => {
    const place = [...byId(`filter-${name}`).options].findIndex((option) => option.value === row[name]);
    return place > 0 ? place : last;
  };
  const orders = {
    "": () => 0,
    harm: placeAmongOptions("harm"),
    risk: placeAmongOptions("risk"),
    reach: (row, filter) => -met(row, filter),
    size: (row) => Number(row.size ?? last),
    hits: (row) => -Number(row.hits),
  };

  function applyFilter() {
    const filter = Object.fromEntries(controls.map(([name, control]) => [name, control.value]));
    const key = (row) => orders[filter.order](row, filter);
    for (const row of rows.toSorted((a, b) => key(a) - key(b))) {
      row.entry.hidden = !matches(row, filter);
      row.entry.parentElement.append(row.entry);
    }
    for (const group of all(".group")) {
      const count = group.querySelectorAll(".entry:not([hidden])").length;
      group.querySelector(".count")?.replaceChildren(count);
      group.hidden = count === 0;
    }
    const shown = rows.filter(({ entry }) => !entry.hidden).length;
    byId("filter-count").textContent = `Showing ${shown} of ${rows.length}`;
    byId("filter-empty").hidden = shown > 0;
  }

  function setFilter(settings) {
    for (const [name, control] of controls) control.value = settings.get(name) ?? "";
    if (controls.length) applyFilter();
  }

  function setUpFilter() {
    const openShown = (open) => rows.forEach(({ entry }) => (entry.open = open && !entry.hidden));
    byId("filter").addEventListener("input", () => {
      applyFilter();
      writeAddress();
    });
    byId("filter-clear").addEventListener("click", () => {
      setFilter(new URLSearchParams());
      writeAddress();
    });
    byId("expand").addEventListener("click", () => openShown(true));
    byId("collapse").addEventListener("click", () => openShown(false));
    byId("filter").hidden = false;
  }

  function addCopyButton(command) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = "Copy";
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(command.textContent);
        button.textContent = "Copied";
      } catch {
        // A page served over plain HTTP has no clipboard.
        getSelection().selectAllChildren(command);
        button.textContent = "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    command.after(button);
  }

  function colourPatch(patch) {
    const pre = patch.querySelector("pre");
    const lines = pre.textContent.split(/^/m).map((line) => {
      const span = document.createElement("span");
      span.textContent = line;
      span.className = { "+": "add", "-": "delete", "@": "quiet" }[line[0]] ?? "";
      return span;
    });
    pre.replaceChildren(...lines);
  }

  function entryNamed(name) {
    const id = name.replace(/^finding-/, "");
    return byId(name) ?? byId(`finding-${id}`) ?? rows.find((row) => id && row.formerly.split(" ").includes(id))?.entry;
  }

  function readAddress() {
    const [name, filter] = location.hash.slice(1).split(/\?(.*)/);
    const target = entryNamed(new URLSearchParams(`name=${name}`).get("name"));
    // A link within the page has no filter of its own, and leaves the one that is set.
    if (filter !== undefined || !target) setFilter(new URLSearchParams(filter));
    else if (controls.length) applyFilter();
    if (!target) return;
    // An address with a filter is one that the page wrote, and its filter holds even if that hides the entry.
    if (target.hidden && filter === undefined) setFilter(new URLSearchParams());
    target.open = true;
    linked = target.id;
    writeAddress();
    target.scrollIntoView();
  }

  if (controls.length) setUpFilter();
  all(".replay code").forEach(addCopyButton);
  for (const patch of all(".patch")) patch.addEventListener("toggle", () => colourPatch(patch), { once: true });
  for (const entry of all(".entry")) {
    entry.querySelector("summary").addEventListener("click", () => {
      if (!entry.open) linked = entry.id;
      else if (linked === entry.id) linked = "";
      writeAddress();
    });
  }
  addEventListener("hashchange", readAddress);
  // Going back to the page restores the controls, with no input event.
  addEventListener("pageshow", () => controls.length && applyFilter());
  readAddress();
})();
