// Runs Panel's worker and keeps the Bokeh document on the page in step with the one in Python.

import { filesOf, part } from "./downloads.js";
import { PythonWorker, device, share } from "./workers.js";

const PING_MS = 5000;
const SILENT_PINGS = 8;

/** Resolves to {tell, settled}. `services` are what Python may call. */
export async function startPanel(element, services, onDeath) {
  let bokehDocument;
  let silent = 0;
  let announce;
  const built = new Promise((resolve) => (announce = resolve));

  async function answer({ call, name, value, bytes }) {
    let reply;
    try {
      reply = (await services[name](value, bytes)) ?? {};
    } catch (error) {
      reply = { error: error?.name ?? "Error" };
    }
    worker.post({ answer: call, reply }, reply.bytes ? [reply.bytes.buffer] : []);
  }
  function heard(message) {
    silent = 0;
    if (message.document) announce(JSON.parse(message.document));
    else if (message.patch) apply(JSON.parse(message.patch));
    else if (message.call) answer(message);
  }
  function apply(patch) {
    bokehDocument.apply_json_patch(patch);
    bokehDocument.create_json_patch([]); // Or Bokeh would send Python's new models back to it whole.
  }
  const worker = new PythonWorker("panel-worker.js", () => true, heard, onDeath);
  const tell = (event, value = {}) => worker.post({ event, value });

  try {
    // Python comes first, and starts while the rest arrives.
    await worker.started;
    (await Promise.all(["numpy", "panel", "app"].map(part))).forEach(share);
    worker.post({ device });
    await runScripts(await part("scripts"));
  } catch (error) {
    worker.end();
    throw error;
  }
  const content = await built;
  const views = await Bokeh.embed.embed_item(content, element);
  const [root] = views.roots;
  bokehDocument = root.model.document;
  bokehDocument.on_change((event) => {
    if (event.sync) tell("patch", JSON.parse(JSON.stringify(bokehDocument.create_json_patch([event]))));
  }, false);

  setInterval(() => {
    if (++silent > SILENT_PINGS) onDeath("it stopped answering");
    worker.post({ ping: true });
  }, PING_MS);
  return { tell };
}

let scriptsRun;

function runScripts(scripts) {
  // Panel would fetch a shim for import maps. Our components import nothing, and need none.
  window.importShim = Object.assign((url) => import(url), { addImportMap() {} });
  return (scriptsRun ??= (async () => {
    for (const blob of Object.values(filesOf(scripts, "text/javascript"))) {
      const script = Object.assign(document.createElement("script"), { src: URL.createObjectURL(blob) });
      await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
    }
    Bokeh.logger.set_level("error");
  })());
}
