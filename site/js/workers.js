// Starts workers, hands them their parts and the visitor's files, and notices when one is gone.

import { filesOf, manifest, part } from "./downloads.js";
import { dropSnapshot, kept } from "./snapshot.js";

const ANSWER_MS = 8000;
const JOB_MS = 300000;

/** What every worker mounts: parts, and files that the visitor opened. */
const shared = [];

export function share(item) {
  if (!shared.includes(item)) shared.push(item);
}

export class PythonWorker {
  #worker;
  #sent = 0;
  #wanted;

  /** `wanted(name)` says which parts this worker mounts. */
  constructor(script, wanted, onMessage, onDeath) {
    // A worker started from a blob inherits the page's content security policy.
    const source = `import ${JSON.stringify(new URL(script, import.meta.url))};`;
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.#worker = new Worker(url, { type: "module", name: script });
    this.#wanted = wanted;
    let answered = false;
    this.#worker.onmessage = ({ data }) => {
      if (data.died && !answered) dropSnapshot(); // In case it is to blame.
      answered ||= !data.pong;
      data.died ? onDeath(data.died) : onMessage(data);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      onDeath(event.message ?? "its script did not arrive");
    };
    this.started = Promise.all([part("python"), kept().catch(() => ({}))]).then(([python, headStart]) => {
      const rest = new URL(manifest.rest, location.href).href;
      this.#worker.postMessage({ runtime: filesOf(python, "text/javascript"), rest, ...headStart });
    });
  }

  post(message, transfer = []) {
    const mount = shared.slice(this.#sent).filter((item) => item.file || this.#wanted(item.name));
    this.#sent = shared.length;
    this.#worker.postMessage({ ...message, mount }, transfer);
  }

  end() {
    this.#worker.terminate();
  }
}

/** The memory of a Python that has just started. */
export async function makeSnapshot() {
  let worker;
  try {
    return await new Promise((resolve, reject) => {
      worker = new PythonWorker("snapshot-worker.js", (name) => name === "panel", ({ snapshot }) => resolve(snapshot), reject);
      worker.started.then(() => worker.post({}), reject);
    });
  } finally {
    worker.end();
  }
}

const device = { memory_gb: navigator.deviceMemory ?? 4, cores: navigator.hardwareConcurrency ?? 2 };
export { device };

/** Does one job at a time. Which job goes to which worker is decided in Python. */
class JobWorker {
  #python;
  #timer;
  #settle = () => {};

  constructor(slot) {
    this.slot = slot;
    let up;
    this.ready = new Promise((resolve) => (up = resolve));
    const died = (reason) => {
      this.dead = String(reason);
      this.end();
      up();
      this.#settle({ value: { died: this.dead } });
    };
    this.watch = (ms) => {
      clearTimeout(this.#timer);
      if (ms) this.#timer = setTimeout(() => died("it stopped answering"), ms);
    };
    const heard = ({ ready, begun, heap, bytes }) => {
      this.watch(begun ? JOB_MS : 0);
      if (ready) up();
      else if (bytes) this.#settle({ value: { heap }, bytes });
    };
    const wanted = (name) => name !== "panel" && !name.startsWith("ui.");
    this.#python = new PythonWorker("job-worker.js", wanted, heard, died);
    Promise.all([part("numpy"), part("app"), this.#python.started]).then(([numpy, app]) => {
      [numpy, app].forEach(share);
      this.#python.post({ device });
      this.watch(JOB_MS);
    }, died);
  }

  async run(bytes) {
    await this.ready;
    if (this.dead) return { value: { died: this.dead } };
    this.#python.post({ bytes }, [bytes.buffer]);
    this.watch(ANSWER_MS);
    return new Promise((resolve) => (this.#settle = resolve));
  }

  end() {
    clearTimeout(this.#timer);
    this.#python.end();
    if (pool[this.slot] === this) pool[this.slot] = null;
  }
}

const pool = [];
const jobWorker = (slot) => (pool[slot] ??= new JobWorker(slot));

export const services = {
  runJob: ({ slot }, bytes) => jobWorker(slot).run(bytes),
  startWorker: ({ slot }) => void jobWorker(slot),
  retireWorker: ({ slot }) => pool[slot]?.end(),
};
