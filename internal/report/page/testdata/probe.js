// Runs in a copy of the page, and leaves what it saw as JSON in #probe. See observed in browser_test.go.
addEventListener("load", async () => {
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const nameOf = (entry) => entry.querySelector(".tags code").textContent.split("/").pop().slice(0, 6);
  const shown = () => all(".entry").filter((e) => e.checkVisibility()).map(nameOf);
  const view = () =>
    [byId("filter-count").textContent, ...shown().sort(), ...(byId("filter-empty").checkVisibility() ? ["empty"] : [])].join("|");
  const filter = (settings) => {
    byId("filter-clear").click();
    for (const [name, value] of new URLSearchParams(settings)) {
      byId(`filter-${name}`).value = value;
      byId(`filter-${name}`).dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
  const go = (address) => {
    history.replaceState(null, "", address);
    dispatchEvent(new Event("hashchange"));
  };
  const seen = {
    ran: window.injected === true,
    made: all("*")
      .filter((e) => e.matches("img, [data-injected], [href^='javascript:' i]") ||
        e.getAttributeNames().some((name) => name.startsWith("on")))
      .map((e) => e.tagName),
    text: document.querySelector("main").textContent,
    styled: getComputedStyle(document.querySelector("nav")).display === "flex",
    views: {},
  };
  try {
    for (const settings of [
      "", "text=ZEBRA, plan", "text=crash", "harm=crash", "sdk=framework", "status=new", "status=known&sdk=framework",
    ]) {
      filter(settings);
      seen.views[settings] = view();
    }
    filter("order=hits");
    seen.views["most hit"] = shown()[0];

    filter("harm=crash");
    byId("finding-crashy").querySelector("summary").click();
    seen.views.address = location.hash;
    byId("collapse").click();
    go("#?sdk=framework");
    seen.views["filter in the address"] = view();
    go("#finding-crashed");
    seen.views["former id"] = all(".entry[open]").map(nameOf).join();
    seen.views.headings = [...new Set(all("table thead th").map((heading) => getComputedStyle(heading).position))].join();

    // A headless browser has no clipboard, and no folder to save in.
    Object.defineProperty(navigator, "clipboard", { value: { writeText: async (text) => (seen.copied = text) } });
    const copy = byId("finding-crashy").querySelector(".replay button");
    copy.click();
    await null;
    await null;
    seen.views["copy button"] = copy.textContent;
    addEventListener("click", (event) => {
      seen.saved = [event.target.download, atob(event.target.href.split(",")[1])];
      event.preventDefault();
    });
    byId("finding-crashy").querySelector("a[download]").click();
  } finally {
    const probe = document.createElement("pre");
    probe.id = "probe";
    probe.textContent = JSON.stringify(seen);
    document.body.replaceChildren(probe);
  }
});
