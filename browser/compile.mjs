// Has Pyodide's own Python compile what is bundled, which the browser would else do at every start.
// Usage: node compile.mjs PYODIDE SITE LIBRARY
import { pathToFileURL } from "node:url";

const [runtime, site, library] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/site", site);
pyodide.mountNodeFS("/library", library);
pyodide.runPython(`
import compileall, py_compile, sys

sys.dont_write_bytecode = True
for folder in ("/site", "/library"):
    assert compileall.compile_dir(folder, quiet=1, legacy=True, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
sys.path.append("/site")
from worksheet.render.html import environment

for name in environment().list_templates(["html"]):
    environment().get_template(name)
`);
