// The form holds all the state. This sends it, and keeps the page and what was typed when a request fails.
"use strict";
const form = () => document.querySelector("form");
const byId = (id) => document.getElementById(id);
let isSaved = false;
// Goes up with all that the user does, so that an answer to what they did before is not shown over it.
let changes = 0;
const earlierDrafts = [];
const MOST_UNDONE = 20;

function announce(id, text) {
  for (const each of ["status", "failure"]) byId(each).textContent = each === id ? text : "";
}

function download(blob, disposition) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = disposition.match(/filename="?([^";]+)/)[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  // The reasons, the numbers and the answers for next time do not hold the work.
  isSaved ||= /(\.zip|(?<!\.stopped)\.pdf)$/.test(link.download);
  announce("status", `Downloaded ${link.download}`);
}

function show(page, focusIds, { isFromHistory, isQuiet, isUndone }) {
  const top = window.scrollY;
  const before = { step: form().dataset.step, title: document.title };
  const opened = [...document.querySelectorAll("details[open]")].map((each) => each.id);
  const scrolled = [...document.querySelectorAll(".scroll")].map((each) => [each.scrollLeft, each.scrollTop]);
  const [was, now] = [form(), page.forms[0]].map((each) => each.elements.draft?.value);
  const isOnTheSheet = before.step === "data" && page.forms[0].dataset.step === "data";
  if (!isOnTheSheet) earlierDrafts.length = 0;
  else if (was !== now && !isUndone) earlierDrafts.splice(0, earlierDrafts.push(was) - MOST_UNDONE);
  form().replaceWith(page.querySelector("form"));
  document.title = page.title;
  isSaved = false;
  const step = form().dataset.step;
  if (step !== before.step && !isFromHistory) history.pushState(step, "");
  const isSameScreen = page.title === before.title;
  if (isSameScreen) {
    opened.forEach((id) => byId(id)?.setAttribute("open", ""));
    document.querySelectorAll(".scroll").forEach((each, at) => each.scrollTo(...(scrolled[at] ?? [0, 0])));
  }
  showSelection();
  window.scrollTo(0, isSameScreen ? top : 0);
  const wanted = document.querySelector("[data-focus]") ?? focusIds.map(byId).find(Boolean);
  (wanted ?? byId("title")).focus({ preventScroll: wanted === grid() && isSameScreen && isQuiet });
  announce("status", "");
  byId("spoken").textContent = [...document.querySelectorAll("[data-announce]")].map((each) => each.textContent).join(" ");
}

// Each of the files is a pair: its path, and the file.
function post(action, files = []) {
  const body = new FormData(form());
  body.set("action", JSON.stringify(action));
  body.delete("uploads");
  for (const [path, file] of files) body.append("uploads", file, path);
  return fetch("/", { method: "POST", body });
}

// What is typed in the grid is read while the user goes on. The form keeps every edit until an answer is shown.
async function sendEdits() {
  if (!byId("edits")?.value) return;
  const mine = ++changes;
  const response = await post(["update"]).catch(() => null);
  const text = await response?.text();
  if (mine !== changes || isPressing) return;
  if (!response?.ok) return send(["update"]);
  const page = new DOMParser().parseFromString(text, "text/html");
  page.getElementById("selection").setAttribute("value", byId("selection").value);
  show(page, [document.activeElement.id, "grid"], { isQuiet: true });
}

// A draft is all that the page knows, so an earlier one is the page as it was. What stands in its fields stays.
function undo() {
  const { draft, edits } = form().elements;
  if (!(edits.value || earlierDrafts.length)) return;
  if (edits.value) edits.value = JSON.stringify(JSON.parse(edits.value).slice(0, -1)).replace(/^\[]$/, "");
  else draft.value = earlierDrafts.pop();
  send(["update"], { then: "grid", isUndone: true });
}

// A button that is replaced under the pointer would miss its click.
let isPressing = false;
document.addEventListener("pointerdown", () => (isPressing = true));
document.addEventListener("pointerup", ({ target }) => {
  isPressing = false;
  if (target.closest("#grid")) sendEdits();
});

async function send(action, { files = [], then = document.activeElement.id, isFromHistory = false, isUndone = false } = {}) {
  const [sent, focused] = [form(), document.activeElement];
  // A second click is passed over, but a file waits its turn.
  if (sent.inert) return files.length && setTimeout(send, 200, action, { files, then });
  changes++;
  const answer = post(action, files);
  if (files.length) byId("verified")?.remove();
  announce("status", "Working…");
  sent.inert = true;
  try {
    const response = await answer;
    const disposition = response.headers.get("Content-Disposition");
    if (disposition) return download(await response.blob(), disposition);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) return show(page, then.split(" "), { isFromHistory, isUndone });
    fail(page.querySelector("main p")?.textContent ?? "That was too large.");
  } catch {
    const cause = files.length ? "A file could not be read, or the program has stopped." : "The program has stopped.";
    fail(`${cause} If it has, start it again and try once more.`);
  } finally {
    sent.inert = false;
    if (focused.isConnected) focused.focus({ preventScroll: true });
  }
}

// A list that was changed in vain goes back, so that the page never shows a choice that was not used.
function fail(text) {
  for (const option of document.querySelectorAll("select[data-action] option")) option.selected = option.defaultSelected;
  for (const input of document.querySelectorAll("input[type=file]")) input.value = "";
  announce("failure", `${text} What you entered is still here.`);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { value, dataset } = event.submitter;
  if (!dataset.confirm || confirm(dataset.confirm)) send(JSON.parse(value), { then: dataset.then });
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") {
    send(["update"], { files: [...target.files].map((file) => [file.webkitRelativePath || file.name, file]), then: "" });
  } else if (target.dataset.action) {
    const action = JSON.parse(target.dataset.action);
    send(action.length ? [...action, target.value] : JSON.parse(target.value), { then: target.dataset.then });
  } else if ("update" in target.dataset) {
    send(["update"], { then: target.id });
  }
});

// Hides a figure that is no longer of what is typed.
function noteTyping() {
  isSaved = false;
  form().classList.add("edited");
}

document.addEventListener("input", ({ target }) => {
  changes++;
  if (target.name && target.type !== "file" && !("quiet" in target.dataset)) noteTyping();
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const isBlock = /\t|\n./s.test(text.trimEnd());
  const isInAField = event.target.matches?.("input[type=text], textarea:not(.cells)");
  if (form().dataset.step !== "data" || isInAField) return;
  if (pasteIntoTheGrid(text)) return event.preventDefault();
  if (!isBlock) return;
  event.preventDefault(); // a second table is never run into the first
  send(["paste", text], { then: "" });
});

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const each of some) found.push(...(await filesIn(each)));
  }
  return found;
}

// In a page that came from the disk, Chromium lists a folder only this way, which other browsers lack.
async function filesUnder(handle, path = handle.name) {
  if (handle.kind === "file") return [[path, await handle.getFile()]];
  const found = [];
  for await (const each of handle.values()) found.push(...(await filesUnder(each, `${path}/${each.name}`)));
  return found;
}

// A file dropped anywhere is added, and never replaces the page.
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", async (event) => {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!items.length) return;
  event.preventDefault();
  const reading = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return [[file.name, file]];
    return item.getAsFileSystemHandle?.().then(filesUnder) ?? filesIn(entry);
  });
  const files = (await Promise.all(reading).catch(() => [])).flat();
  if (files.length) return send(["update"], { files, then: "" });
  announce("failure", "That folder is empty, or cannot be read. Try Choose a folder.");
});

// With borders as attributes, which Word keeps, and as tabs for anything else.
async function copy(element) {
  const clone = element.cloneNode(true);
  const rows = [...(element.rows ?? [])].map((row) => [...row.cells].map((cell) => cell.textContent).join("\t"));
  if (rows.length) Object.assign(clone, { border: "1", cellPadding: "4", cellSpacing: "0" });
  const forms = { "text/html": clone.outerHTML, "text/plain": rows.join("\r\n") || element.textContent };
  const blobs = Object.entries(forms).map(([type, text]) => [type, new Blob([text], { type })]);
  try {
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    announce("status", "Copied. Paste it into your document.");
  } catch {
    getSelection().selectAllChildren(element);
    announce("failure", "The browser did not allow that. It is selected, so copy it with the keyboard.");
  }
}

const printTheWorksheet = () => document.querySelector("iframe").contentWindow.print();

document.addEventListener("keydown", (event) => {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || !byId("print")) return;
  event.preventDefault();
  printTheWorksheet();
});

document.addEventListener("click", (event) => {
  const { copy: id } = event.target.dataset ?? {};
  if (id) return copy(byId(id));
  if (event.target.id === "print") return printTheWorksheet();
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  byId(link.hash.slice(1))?.focus();
});

// Back and Forward move between the steps. The history holds only a step's name.
history.replaceState(form().dataset.step, "");
window.addEventListener("popstate", ({ state }) => state && send(["go", state], { then: "", isFromHistory: true }));
window.addEventListener("beforeunload", (event) => {
  if (!isSaved && form().matches("[data-has-work], .edited")) event.preventDefault();
});
