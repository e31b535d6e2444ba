// Open, save and export. Files travel between this page and the kernel, so a remote one works too.

import { uniqueId } from "./channel.js";
import { html } from "./dom.js";

/** @import { Model } from "./types.js" */

const EXPORTS = {
  ".csv": "points (CSV)",
  ".svg": "figure (SVG)",
  ".pdf": "figure (PDF)",
  ".png": "figure (PNG)",
  ".html": "web page (HTML)",
};

/** @param {Model} model */
function opener(model) {
  const input = html("input", "");
  Object.assign(input, { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const buffers = file.size > model.get("most_bytes") ? [] : [await file.arrayBuffer()];
    model.send({ name: file.name, size: file.size }, undefined, buffers);
    input.value = ""; // so that the same file can be chosen again
  });
  const button = html("button", "button", "open…");
  button.title = "Open a data file or a saved scene";
  button.addEventListener("click", () => input.click());
  return [button, input];
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const link = html("a", "");
  Object.assign(link, { href: URL.createObjectURL(new Blob([content])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const asked = new Set();
    /** @param {string} suffix */
    const ask = (suffix) => {
      const id = uniqueId();
      asked.add(id);
      model.send({ id, suffix });
    };
    model.on("msg:custom", ({ id, suffix }, [content]) => {
      if (asked.delete(id)) download(suffix === ".json" ? "scene.json" : `svm${suffix}`, content);
    });

    const save = html("button", "button", "save");
    save.title = "Save the scene, to open again later";
    save.addEventListener("click", () => ask(".json"));

    const choices = Object.entries(EXPORTS).map(([suffix, text]) => {
      const choice = html("button", "button", text);
      choice.addEventListener("click", () => {
        ask(suffix);
        menu.open = false;
        summary.focus();
      });
      return choice;
    });
    const summary = html("summary", "button", "export ▾");
    const menu = html("details", "menu", summary, html("div", "", ...choices));
    menu.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") menu.open = false;
    });
    menu.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.open = false;
    });
    el.append(html("span", "group", ...opener(model), save, menu));
  },
};
