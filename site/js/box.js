// Box and Fold: other components inside one element.

import { prepare } from "./styles.js";

export function render({ model, el, view }) {
  const isFold = "title" in model.data.properties;
  const outer = prepare(model, el, isFold ? "details" : "div");
  let inner = outer;
  if (isFold) {
    const summary = Object.assign(document.createElement("summary"), { textContent: model.title });
    inner = Object.assign(document.createElement("div"), { className: "stack" });
    outer.append(summary, inner);
    outer.open = model.open;
    outer.ontoggle = () => (model.open = outer.open);
    model.on("open", () => (outer.open = model.open));
    model.on("title", () => (summary.textContent = model.title));
    // Opening for the first time draws the fold again, with its contents.
    if (el.hadFocus) queueMicrotask(() => summary.focus({ preventScroll: true }));
    summary.addEventListener("click", () => (el.hadFocus = !model.objects.length));
  }
  inner.append(...model.get_child("objects"));
  el.append(outer);
  // Bokeh watches its own elements for a new size, and those take none here. The first size counts
  // too, or a plot that was filled while hidden would stay blank.
  if (model.classes === "plot") {
    let width = 0;
    const watcher = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width && contentRect.width !== width) view.child_views.at(-1).invalidate_layout();
      width = contentRect.width || width;
    });
    watcher.observe(outer);
    model.on("remove", () => watcher.disconnect());
  }
}
