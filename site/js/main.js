// The page: which view is shown, what is loading, and what has gone wrong.

import { render as box } from "./box.js";
import { manifest, part, progress } from "./downloads.js";
import * as files from "./files.js";
import { render as html } from "./html.js";
import { keepOffline } from "./offline.js";
import { startPanel } from "./panel.js";
import * as storage from "./storage.js";
import { addKitStyles, addStyles } from "./styles.js";
import * as workers from "./workers.js";

const root = document.documentElement;
const find = (selector) => document.querySelector(selector);
const [cover, studios, startButton] = ["#cover", "#studios", "#early-start"].map(find);
const home = { title: find("#cover-title").textContent, words: find("#cover-words").textContent, picture: find("#cover-picture").src };

const opened = new Set();
const held = [];
let panel;
let tell = (...event) => held.push(event);
let route;
let running = [];
let startWanted = null;
let dead = false;

/** What draws the components of ui/kit/base.py. */
window.genart = { box, html };

function readRoute() {
  const [, name, code] = location.hash.split("/");
  const known = Object.hasOwn(manifest.studios, name ?? "");
  return { home: !known, studio: known ? name : "evolve", code: known ? code : undefined };
}

function draw() {
  const usable = opened.has(route.studio);
  const failed = !find("#failure").hidden;
  cover.hidden = usable && !route.home && !failed;
  studios.hidden = !cover.hidden;
  const busy = running.includes(route.studio) || startWanted === route.studio;
  root.dataset.state = failed ? "failed" : !usable ? "loading" : busy ? "running" : "ready";
  startButton.disabled = startWanted === route.studio;
  startButton.textContent = startButton.disabled ? "Starting as soon as Python is ready…" : "Start";
}

function drawCover() {
  const link = find(`nav a[href="#/${route.studio}"]`);
  const card = route.home ? null : find(`.cards a[href^="#/${route.studio}"]`);
  for (const other of document.querySelectorAll("nav a")) other.removeAttribute("aria-current");
  if (!route.home) link.setAttribute("aria-current", "page");
  document.title = route.home ? "GenArt Web" : `${link.textContent} · GenArt Web`;
  cover.classList.toggle("home", route.home);
  find("#cover-title").textContent = route.home ? home.title : link.textContent;
  find("#cover-words").textContent = card?.querySelector("p").textContent ?? home.words;
  find("#cover-picture").src = card?.querySelector("img").src ?? home.picture;
  startButton.hidden = ["gallery", "measure"].includes(route.studio);
}

function drawProgress() {
  if (root.dataset.state !== "loading") return;
  const [done, all] = progress([...(panel?.ready ? [] : manifest.first), ...manifest.studios[route.studio]]);
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const words = done < all ? `Downloading: ${megabytes(done)} of ${megabytes(all)} MB` : panel?.ready ? "Opening" : "Starting Python";
  find("#loading progress").value = all ? (0.9 * done) / all : 0.9;
  if (find("#loading p").textContent !== words) find("#loading p").textContent = words;
}

function fail(words, button, retry) {
  const failure = find("#failure");
  failure.querySelector("p").textContent = words;
  Object.assign(failure.querySelector("button"), { textContent: button, onclick: retry });
  failure.hidden = false;
  draw();
}

function died(reason) {
  if (dead) return;
  dead = true;
  console.warn(`Python stopped: ${reason}`);
  const cause = /memory|alloc|answering/i.test(reason) ? ", perhaps for lack of memory" : /arrive/.test(reason) ? ", as part of it did not arrive" : "";
  fail(`Python stopped${cause}. Reload to go on: your work so far is kept.`, "Reload", () => location.reload());
}

const services = {
  ...workers.services,
  ...files.services,
  ...storage.services,
  addStyles: ({ css }) => addStyles(css),
  navigate({ studio }) {
    if (location.hash === `#/${studio}`) go();
    else location.hash = `#/${studio}`;
  },
  reload: () => location.reload(),
  whereabouts: () => ({ value: { address: location.href.split("#")[0], ...storage.visit() } }),
  running({ studios }) {
    running = studios;
    draw();
  },
  opened({ studio }) {
    opened.add(studio);
    if (startWanted === studio) {
      startWanted = null;
      running = [...running, studio];
      tell("start", { studio });
    }
    draw();
    if (opened.size === 1) keepOffline(find("#offline"));
  },
  openingFailed: ({ reason }) => died(reason),
};

async function go() {
  const wanted = (route = readRoute());
  if (!dead) find("#failure").hidden = true;
  if (wanted.code) running = [...running, wanted.studio];
  drawCover();
  draw();
  if (dead) return;
  try {
    panel ??= startPanel(studios, services, died);
    const starting = panel;
    starting.catch(() => panel === starting && (panel = null));
    const [line, parts] = await Promise.all([starting, Promise.all(manifest.studios[wanted.studio].map(part)), addKitStyles()]);
    starting.ready = true;
    parts.forEach(workers.share);
    if (route !== wanted) return;
    // The recipe leaves the address, so that a reload returns to the visitor's work and not to it.
    if (wanted.code) history.replaceState(null, "", `#/${wanted.studio}`);
    ({ tell } = line);
    tell("open", { studio: wanted.studio, code: wanted.code ?? "" });
    for (const event of held.splice(0)) tell(...event);
  } catch (error) {
    console.warn(error);
    if (route === wanted) fail("Part of the site could not be downloaded. Check the connection, and try again.", "Try again", go);
  }
}

if (!window.tooOld) {
  startButton.onclick = () => {
    startWanted = route.studio;
    if (route.home) location.hash = `#/${route.studio}`;
    draw();
  };
  // Start is under way from the click, though Python takes a moment to say so.
  studios.addEventListener("click", (event) => {
    if (event.composedPath()[0].dataset?.action === "start") services.running({ studios: [...running, route.studio] });
  });
  files.listen((...event) => tell(...event));
  addEventListener("hashchange", go);
  document.addEventListener("visibilitychange", () => document.hidden && tell("hidden"));
  setInterval(drawProgress, 200);
  go();
  // With few cores, a second Python starting beside Panel's would hold it up.
  if (workers.device.cores > 2) workers.services.startWorker({ slot: 0 });
}
