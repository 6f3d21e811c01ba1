// Html: keeps an element in step with Python's markup, and reports clicks, fields and pointers.

import morphdom from "../vendor/morphdom.js";
import { adopt, adoptDropped } from "./files.js";
import { prepare } from "./styles.js";

const LIVE_MS = 90;

export function render({ model, el }) {
  const root = prepare(model, el, "div", "html");
  const send = (name, value) => model.send_msg({ name, value });

  function draw(reset = false) {
    const next = document.createElement("div");
    next.innerHTML = model.markup;
    morphdom(root, next, {
      childrenOnly: true,
      onBeforeElUpdated(from, to) {
        if (from.tagName === "DETAILS") to.open = from.open;
        // What the visitor is in the middle of typing or dragging stays theirs.
        return reset || !from.editing;
      },
    });
  }
  draw();
  model.on("markup", () => draw());
  model.on("msg:custom", () => draw(true));

  let timer;
  let latest;
  function sendSoon(name, value) {
    latest = [name, value];
    timer ??= setTimeout(() => {
      timer = null;
      if (latest) send(...latest);
    }, LIVE_MS);
  }
  const on = (type, selector, react) =>
    root.addEventListener(type, (event) => {
      const target = event.target.closest?.(selector);
      if (target) react(target, event);
    });

  function valueOf(field) {
    if (field.type === "checkbox") return field.checked;
    const isNumber = ["number", "range"].includes(field.type) && field.value !== "";
    return isNumber ? field.valueAsNumber : field.value;
  }
  on("click", "[data-action]", ({ dataset }) => send(dataset.action, dataset.value ?? ""));
  on("input", "[name]", (field) => {
    field.editing = true;
    field.closest(".field")?.querySelector("output > span")?.replaceChildren(field.value);
    if ("live" in field.dataset) sendSoon(field.name, valueOf(field));
  });
  on("focusout", "[name]", (field) => (field.editing = false));
  on("change", "[name]", (field) => {
    field.editing = false;
    latest = null;
    if (field.type !== "file") return send(field.name, valueOf(field));
    if (field.files.length) send(field.name, [...field.files].map((file) => adopt(file)));
    field.value = "";
  });
  on("drop", ".drop", async (zone, event) => {
    event.preventDefault();
    send(zone.querySelector("input").name, await adoptDropped(event.dataTransfer));
  });

  function place(target, { clientX, clientY }) {
    const { left, top, width, height } = target.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }
  on("pointerover", "[data-hover]", ({ dataset }) => sendSoon(dataset.hover, dataset.value ?? ""));
  on("pointerout", "[data-hover]", ({ dataset }) => sendSoon(dataset.hover, null));
  for (const type of ["pointermove", "pointerdown"]) {
    on(type, "[data-point]", (target, event) => sendSoon(target.dataset.point, place(target, event)));
  }
  on("pointerout", "[data-point]", ({ dataset }, event) => event.pointerType === "touch" || sendSoon(dataset.point, null));

  on("pointerdown", "[data-drag]", (target, down) => {
    if (down.button || down.target.closest("[data-action]")) return;
    down.preventDefault();
    const points = [];
    const line = ink(target);
    function move(event) {
      points.push(place(target, event));
      line.setAttribute("points", [points[0], ...points].join(" "));
    }
    function end(event) {
      target.onpointermove = target.onpointerup = target.onpointercancel = null;
      setTimeout(() => line.parentNode.remove(), 400);
      if (event.type === "pointerup") send(target.dataset.drag, points);
    }
    target.setPointerCapture(down.pointerId);
    Object.assign(target, { onpointermove: move, onpointerup: end, onpointercancel: end });
    move(down);
  });
  listenForPans(on, send);
  el.append(root);
}

/** Drags, pinches, the wheel and keys move the picture at once, and are reported when they rest. */
function listenForPans(on, send) {
  const pointers = new Map();
  let [right, down, factor, timer] = [0, 0, 1];

  function move(frame, [x, y], [toX, toY], by, rest) {
    [right, down, factor] = [toX + by * (right - x), toY + by * (down - y), factor * by];
    // The next markup takes this style away, with a picture that no longer needs it.
    const { style, dataset } = frame.querySelector("img");
    style.transform = `translate(${100 * right}%, ${100 * down}%) scale(${factor}) ${dataset.sent ?? ""}`;
    clearTimeout(timer);
    if (rest) timer = setTimeout(() => report(frame), rest);
  }
  function report(frame) {
    if (!right && !down && factor === 1) return;
    const { style, dataset } = frame.querySelector("img");
    dataset.sent = style.transform;
    send(frame.dataset.pan, [right, down, factor]);
    [right, down, factor] = [0, 0, 1];
  }
  function place(frame, { clientX, clientY }) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    return [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
  }
  function grip() {
    const [[x, y], [u, v] = [x, y]] = pointers.values();
    return [[(x + u) / 2, (y + v) / 2], Math.hypot(x - u, y - v) || 1];
  }

  on("pointerdown", "[data-pan]", (frame, event) => {
    if (event.button) return;
    frame.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(frame, event));
  });
  on("pointermove", "[data-pan]", (frame, event) => {
    if (!pointers.has(event.pointerId)) return;
    // A click that slips by a pixel or two is no pan.
    const [x, y] = pointers.get(event.pointerId);
    const [u, v] = place(frame, event);
    if (!right && !down && factor === 1 && Math.hypot(u - x, v - y) < 0.01) return;
    const [from, before] = grip();
    pointers.set(event.pointerId, [u, v]);
    const [to, after] = grip();
    move(frame, from, to, after / before);
  });
  on("pointerup", "[data-pan]", (frame, event) => pointers.delete(event.pointerId) && !pointers.size && report(frame));
  on("pointercancel", "[data-pan]", (frame) => {
    // The browser took the touch to scroll the page.
    pointers.clear();
    [right, down, factor] = [0, 0, 1];
    move(frame, [0, 0], [0, 0], 1);
  });
  on("wheel", "[data-pan]", (frame, event) => {
    if (!event.ctrlKey && document.scrollingElement.scrollHeight > innerHeight + 1) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    move(frame, place(frame, event), place(frame, event), 2 ** (-Math.max(-200, Math.min(pixels, 200)) / 400), 150);
  });
  on("dblclick", "[data-pan]", (frame, event) => move(frame, place(frame, event), place(frame, event), 2, 1));
  on("keydown", "[data-pan]", (frame, event) => {
    const steps = { ArrowLeft: [0.1, 0, 1], ArrowRight: [-0.1, 0, 1], ArrowUp: [0, 0.1, 1], ArrowDown: [0, -0.1, 1] };
    const step = { ...steps, "+": [0, 0, 2], "=": [0, 0, 2], "-": [0, 0, 0.5] }[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(frame, [0, 0], step, step[2], 150);
  });
}

function ink(target) {
  target.insertAdjacentHTML("beforeend", `<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
    <polyline fill="none" stroke-width="7" stroke-linecap="round" stroke-linejoin="round" vector-effect="non-scaling-stroke"/></svg>`);
  const line = target.lastElementChild.firstElementChild;
  line.setAttribute("stroke", target.dataset.ink ?? "none");
  return line;
}
