"use strict";
(() => {
  const byId = (id) => document.getElementById(id);

  function setUpFilter() {
    const controls = ["text", "harm", "sdk", "status"].map((name) => byId(`filter-${name}`));
    const entries = [...document.querySelectorAll(".group > .entry")];
    const texts = new Map(entries.map((entry) => [entry, entry.textContent.toLowerCase()]));

    function apply() {
      const [text, harm, sdk, status] = controls.map((control) => control.value);
      const words = text.toLowerCase().split(/\s+/);
      for (const entry of entries) {
        entry.hidden = !(
          words.every((word) => texts.get(entry).includes(word)) &&
          (!harm || entry.dataset.harm === harm) &&
          (!sdk || entry.dataset.sdks.split(" ").includes(sdk)) &&
          (!status || entry.dataset.status === status)
        );
      }
      for (const group of document.querySelectorAll(".group")) {
        const count = group.querySelectorAll(".entry:not([hidden])").length;
        group.querySelector(".count").textContent = count;
        group.hidden = count === 0;
      }
      const shown = entries.filter((entry) => !entry.hidden).length;
      byId("filter-count").textContent = `Showing ${shown} of ${entries.length}`;
      byId("filter-empty").hidden = shown > 0;
    }

    function openShown(open) {
      for (const entry of entries) entry.open = open && !entry.hidden;
    }

    byId("filter").addEventListener("input", apply);
    byId("filter-clear").addEventListener("click", () => {
      for (const control of controls) control.value = "";
      apply();
    });
    byId("expand").addEventListener("click", () => openShown(true));
    byId("collapse").addEventListener("click", () => openShown(false));
    byId("filter").hidden = false;
    // Going back to the page restores the controls, with no input event.
    addEventListener("pageshow", apply);
    apply();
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

  function openLinkedEntry() {
    const entry = byId(location.hash.slice(1));
    if (!entry?.matches(".entry")) return;
    if (entry.hidden) byId("filter-clear").click();
    for (let fold = entry; fold; fold = fold.parentElement.closest("details")) fold.open = true;
    entry.scrollIntoView();
  }

  if (byId("filter")) setUpFilter();
  document.querySelectorAll(".replay code").forEach(addCopyButton);
  addEventListener("hashchange", openLinkedEntry);
  openLinkedEntry();
})();
