// Inside a worker: starts Pyodide from the parts that the page hands over, and mounts files.

/** Calls `handle(message, pyodide)` for each message in turn, once its files are in place. */
export function serve(handle, env = {}) {
  let turn = Promise.resolve();
  self.onmessage = ({ data }) => {
    if (data.ping) return postMessage({ pong: true });
    if (data.bytes && self.name === "job-worker.js") postMessage({ begun: true });
    turn = turn
      .then(async () => {
        if (data.runtime) return void (self.pyodide = await start(data, env));
        for (const item of data.mount) await (item.file ? mountFile(item) : unpack(item));
        await handle(data, self.pyodide);
      })
      .catch((error) => postMessage({ died: String(error?.stack ?? error) }));
  };
}

/** The visitor's files by path, for the code that wants them as blobs. */
export const files = new Map();

async function start({ runtime, rest, snapshot, wasm }, env) {
  const memory = snapshot?.arrayBuffer();
  const url = (name) => URL.createObjectURL(runtime[name]);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(url(name))),
  );
  // Pyodide has no option that takes its WebAssembly from memory, so its one request is answered here.
  const fetch = self.fetch.bind(self);
  const headers = { "Content-Type": "application/wasm" };
  const kept = wasm && fetch(wasm).catch(() => null);
  self.fetch = async (address, options) => {
    if (!String(address).endsWith("pyodide.asm.wasm")) return fetch(address, options);
    return (await kept)?.ok ? kept : new Response(runtime["pyodide.asm.wasm"], { headers });
  };
  const indexURL = new URL("./", import.meta.url).href;
  const pyodide = await loadPyodide({
    indexURL,
    packageBaseUrl: indexURL,
    createPyodideModule,
    stdLibURL: url("python_stdlib.zip"),
    lockFileContents: await runtime["pyodide-lock.json"].text(),
    env: { PYTHONOPTIMIZE: "2", PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: "/packages" },
    _makeSnapshot: self.name === "snapshot-worker.js",
    _loadSnapshot: memory,
  });
  pyodide.runPython(`__import__("os").environ.update(${JSON.stringify({ GENART_REST: rest, ...env })})`);
  // A snapshot holds the state of `random`, which would give every visit the same numbers.
  if (snapshot) pyodide.runPython("__import__('random').seed()");
  pyodide._api.on_fatal = (error) => postMessage({ died: String(error) });
  // A browser refuses to read a file that has changed on disk. That must be an OSError, not a crash.
  const { stream_ops: operations } = pyodide.FS.filesystems.WORKERFS;
  const { read } = operations;
  operations.read = (...request) => {
    try {
      return read(...request);
    } catch {
      throw new pyodide.FS.ErrnoError(pyodide.ERRNO_CODES.ESTALE);
    }
  };
  return pyodide;
}

async function unpack({ index, blob }) {
  const { FS } = self.pyodide;
  const bytes = new Uint8Array(await blob.arrayBuffer());
  let at = 0;
  for (const [name, size] of index) {
    const path = `/packages/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
  self.pyodide.runPython("__import__('importlib').invalidate_caches()");
}

/** The file stays on disk, and Python reads the pieces that it asks for. */
function mountFile({ path, file }) {
  const { FS } = self.pyodide;
  const cut = path.lastIndexOf("/");
  FS.mkdirTree(path.slice(0, cut));
  FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: path.slice(cut + 1), data: file }] }, path.slice(0, cut));
  files.set(path, file);
}
