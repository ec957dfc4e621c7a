// node pyodide.mjs PYODIDE_FOLDER WHEEL_FOLDER: load the wheel, fit, and check the fingerprint.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, wheelFolder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide();
const wheel = readdirSync(wheelFolder).find((name) => name.endsWith(".whl"));
pyodide.unpackArchive(new Uint8Array(readFileSync(join(wheelFolder, wheel))), "wheel");
pyodide.runPython(`
import purereg
result = purereg.fit([1, 2, 4], [2, 3, 8])
assert result.coefficients == (-1 / 2, 29 / 14)
print(result.summary())
`);
pyodide.runPython(readFileSync(new URL("../fingerprint.py", import.meta.url), "utf8"));
