"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const controls = ["text", "harm", "sdk", "status", "order"].map((name) => [name, byId(`filter-${name}`)]).filter(([, control]) => control);
  const entries = all(".group > .entry").map((entry) => ({
    entry,
    group: entry.parentElement,
    text: `${entry.dataset.harm} ${entry.textContent}`.toLowerCase(),
  }));
  // The address ends in #ENTRY?FILTER, where each part may be empty.
  let linked = "";

  function writeAddress() {
    const filter = new URLSearchParams(controls.filter(([, control]) => control.value).map(([name, control]) => [name, control.value]));
    history.replaceState(null, "", `#${encodeURIComponent(linked)}${filter.size ? "?" : ""}${filter}`);
  }

  function arrange(byHits) {
    const hits = ({ entry }) => Number(entry.dataset.hits);
    if (byId("ranked").hidden === !byHits) return;
    byId("ranked").hidden = !byHits;
    for (const { entry, group } of byHits ? [...entries].sort((a, b) => hits(b) - hits(a)) : entries) {
      (byHits ? byId("ranked") : group).append(entry);
    }
  }

  function applyFilter() {
    const [text, harm, sdk, status, order] = controls.map(([, control]) => control.value);
    const words = text.toLowerCase().split(/\s+/);
    for (const { entry, text } of entries) {
      entry.hidden = !(
        words.every((word) => text.includes(word)) &&
        (!harm || entry.dataset.harm === harm) &&
        (!sdk || entry.dataset.sdks.split(" ").includes(sdk)) &&
        (!status || entry.dataset.status === status)
      );
    }
    arrange(order === "hits");
    for (const group of all(".group")) {
      const count = group.querySelectorAll(".entry:not([hidden])").length;
      group.querySelector(".count").textContent = count;
      group.hidden = count === 0;
    }
    const shown = entries.filter(({ entry }) => !entry.hidden).length;
    byId("filter-count").textContent = `Showing ${shown} of ${entries.length}`;
    byId("filter-empty").hidden = shown > 0;
  }

  function setFilter(settings) {
    for (const [name, control] of controls) control.value = settings.get(name) ?? "";
    if (controls.length) applyFilter();
  }

  function setUpFilter() {
    const openShown = (open) => entries.forEach(({ entry }) => (entry.open = open && !entry.hidden));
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

  function entryNamed(name) {
    const id = name.replace(/^finding-/, "");
    return byId(name) ?? byId(`finding-${id}`) ?? all(".entry").find((entry) => id && entry.dataset.formerly.split(" ").includes(id));
  }

  function readAddress() {
    const [name, filter] = location.hash.slice(1).split(/\?(.*)/);
    const target = entryNamed(new URLSearchParams(`name=${name}`).get("name"));
    // A link within the page has no filter of its own, and leaves the one that is set.
    if (filter !== undefined || !target) setFilter(new URLSearchParams(filter));
    else if (controls.length) applyFilter();
    if (!target?.matches(".entry")) return;
    if (target.hidden) setFilter(new URLSearchParams());
    for (let fold = target; fold; fold = fold.parentElement.closest("details")) fold.open = true;
    linked = target.id;
    writeAddress();
    target.scrollIntoView();
  }

  if (controls.length) setUpFilter();
  all(".replay code").forEach(addCopyButton);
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
