// Runs in a copy of the page, and leaves what it saw as JSON in #probe. See TestTheWorkListInChromium.
addEventListener("load", async () => {
  const byId = (id) => document.getElementById(id);
  const visible = (selector, root = document) => [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const shown = () => visible(".entry").map((entry) => entry.id.split("-")[1]).join(" ");
  const rowOf = (entry) => visible(".measures > span", entry).map((span) => span.textContent).join("|");
  const filter = (settings) => {
    byId("filter-clear").click();
    for (const [name, value] of new URLSearchParams(settings)) {
      byId(`filter-${name}`).value = value;
      byId(`filter-${name}`).dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
  const seen = { "at first": shown() };
  try {
    for (const settings of [
      ...["harm", "reach", "size", "risk", ""].map((order) => `order=${order}`),
      ...["met", "static", "static SDKv2", "dynamic&harm=crash", "met&harm=unwanted replacement"].map((reach) => `reach=${reach}`),
      ...["20", "100", "Infinity"].map((size) => `size=${size}`),
      ...["unknown-in-secret", "changes stored state", "my_disk.rule", "my_odd_one", "SOME_FLAG"].map((text) => `text=${text}`),
      ...["harm=spurious change", "risk=needs an opt-in flag", "status=intended"],
    ]) {
      filter(settings);
      seen[settings] = shown();
    }

    filter("");
    const entry = byId("finding-omitted-block-is-null");
    seen.row = rowOf(entry);
    seen["row of none"] = rowOf(byId("finding-flattened-empty-list"));
    entry.open = false;
    entry.querySelector("summary").click();
    const patch = entry.querySelector(".patch");
    patch.querySelector("summary").click();
    patch.dispatchEvent(new Event("toggle")); // the browser's own comes after the page is dumped
    seen.patch = visible("pre", patch)[0].textContent;
    seen.added = visible(".add", patch)[0].textContent;
    // A headless browser has no folder to save in.
    const [link] = visible("a[download]", patch);
    seen["saved as"] = link.download;
    seen.saved = new TextDecoder().decode(Uint8Array.from(atob(link.href.split(",")[1]), (byte) => byte.charCodeAt(0)));

    filter("size=20");
    seen.address = location.hash;
    history.replaceState(null, "", "#legend");
    dispatchEvent(new Event("hashchange"));
    seen["at the legend"] = location.hash;
  } finally {
    const probe = document.createElement("pre");
    probe.id = "probe";
    probe.textContent = JSON.stringify(seen);
    document.body.replaceChildren(probe);
  }
});
