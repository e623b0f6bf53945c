// Starts the worker, and sends the page's requests to it in place of a server.
window.isStarting = true;
const worker = new Worker(`data:text/javascript,${encodeURIComponent(document.getElementById("worker").text)}`, { type: "module" });

// Each message has its own channel for the answer.
function ask(message, onProgress) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve, reject) => {
    worker.onerror = reject;
    port1.onmessage = ({ data }) => (data.stage ? onProgress(data.stage) : data.error ? reject(data.error) : resolve(data.answer));
  });
}

window.fetch = async (path, options) => {
  const request = new Request(`http://localhost${path}`, options);
  const type = request.headers.get("Content-Type") ?? "";
  const [status, headers, body] = await ask({ request: [request.method, path, type, new Uint8Array(await request.arrayBuffer())] });
  return new Response(body, { status, headers });
};

const textAt = async (path) => (await fetch(path)).text();

function showStage(stage) {
  document.getElementById("progress").value++;
  document.getElementById("stage").textContent = stage;
}

async function showFirstPage() {
  const page = new DOMParser().parseFromString(await textAt("/"), "text/html");
  const style = document.createElement("style");
  style.textContent = await textAt(page.querySelector("link[rel=stylesheet]").getAttribute("href"));
  const scripts = await Promise.all([...page.scripts].map((each) => textAt(each.getAttribute("src"))));
  document.title = page.title;
  document.head.append(style);
  document.getElementById("starting").replaceWith(...page.body.children);
  for (const text of scripts) document.head.append(Object.assign(document.createElement("script"), { text }));
}

try {
  const parts = [...document.querySelectorAll("script[data-part]")];
  const packed = Object.fromEntries(parts.map((each) => [each.dataset.part, each.text]));
  parts.forEach((each) => each.remove());
  await ask({ packed }, showStage);
  await showFirstPage();
} catch (error) {
  console.error(error);
  giveUp();
}
