// Starts Python, imports what it can of the libraries, and hands over the memory. See snapshot.js.

import { serve } from "./python.js";

// ctypes links to things outside Python's memory. So does numpy, which Bokeh and Panel import.
const IMPORT_ALL = `
import contextlib, gc, importlib, os, zipfile
import jinja2, packaging.version, param, yaml
with zipfile.ZipFile(os.path.dirname(os.__file__)) as library:
    for path in library.namelist():
        if not path.startswith("ctypes"):
            with contextlib.suppress(ImportError):
                importlib.import_module(path.split(".")[0].removesuffix("/__init__").replace("/", "."))
gc.collect()`;

serve((_, pyodide) => {
  pyodide.runPython(IMPORT_ALL);
  const snapshot = pyodide.makeMemorySnapshot();
  postMessage({ snapshot }, [snapshot.buffer]);
});
