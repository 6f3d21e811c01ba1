// Fetches and unpacks the site's parts, each once, however many workers need it.

export const manifest = JSON.parse(document.getElementById("manifest").textContent);

const STALLED_MS = 15000;
const ATTEMPTS = 3;
const started = new Map();
const received = new Map();

/** A promise of {name, index, blob}. A part that failed is fetched afresh when next asked for. */
export function part(name) {
  if (!started.has(name)) {
    started.set(name, fetchPart(name));
    started.get(name).catch(() => started.delete(name));
  }
  return started.get(name);
}

/** Bytes so far and in all, for these parts. */
export function progress(names) {
  const sum = (bytes) => names.reduce((total, name) => total + bytes(name), 0);
  return [sum((name) => received.get(name) ?? 0), sum((name) => manifest.parts[name].bytes)];
}

/** A part's files as blobs, by name. */
export function filesOf({ index, blob }, type = "") {
  let at = 0;
  return Object.fromEntries(index.map(([name, size]) => [name, blob.slice(at, (at += size), type)]));
}

async function fetchPart(name) {
  for (let attempt = 1; ; attempt++) {
    try {
      const whole = await download(name, attempt === 1 ? "default" : "reload");
      const indexEnd = 4 + new DataView(await whole.slice(0, 4).arrayBuffer()).getUint32(0, true);
      const index = JSON.parse(await whole.slice(4, indexEnd).text());
      return { name, index, blob: whole.slice(indexEnd) };
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      await new Promise((resume) => setTimeout(resume, 400 * attempt));
    }
  }
}

async function download(name, cache) {
  const abort = new AbortController();
  let timer;
  const alive = (bytes) => {
    received.set(name, bytes);
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), STALLED_MS);
  };
  try {
    alive(0);
    const response = await fetch(manifest.parts[name].url, { signal: abort.signal, cache });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    if (response.headers.has("Unpacked")) {
      alive(manifest.parts[name].bytes);
      return await response.blob();
    }
    const counted = new TransformStream({
      transform(chunk, out) {
        alive(received.get(name) + chunk.length);
        out.enqueue(chunk);
      },
    });
    const unpacked = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
    return await new Response(unpacked).blob();
  } finally {
    clearTimeout(timer);
  }
}
