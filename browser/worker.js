// Runs Python away from the page, which so stays responsive.
let answer;

async function unpacked(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function start(packed, onStage) {
  onStage("Unpacking…");
  const parts = Object.fromEntries(Object.entries(packed).map(([name, text]) => [name, unpacked(text)]));
  const imported = async (name) => import(URL.createObjectURL(new Blob([await parts[name]], { type: "text/javascript" })));
  // Pyodide fetches its own two files. It gets them from here, and nothing else from anywhere.
  self.fetch = async (url) => new Response(await parts[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));
  onStage("Starting Python…");
  const lockFileContents = new TextDecoder().decode(await parts["pyodide-lock.json"]);
  const pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule, lockFileContents });
  onStage("Loading the program…");
  pyodide.unpackArchive(await parts["site.zip"], "zip", { extractDir: "/site" });
  answer = pyodide.runPython("import sys; sys.path.append('/site'); from worksheet.web.bridge import answer; answer");
  onStage("Opening the page…");
}

function respond([method, path, type, body]) {
  const response = answer(method, path, type, body);
  try {
    return response.toJs();
  } finally {
    response.destroy();
  }
}

self.onmessage = async ({ data, ports: [port] }) => {
  try {
    port.postMessage({ answer: data.packed ? await start(data.packed, (stage) => port.postMessage({ stage })) : respond(data.request) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
