// Sends what the writer does to the server, and shows what it sends back. Nothing is kept in the browser.
import { closeCard, field, followTyping, goTo, openCardAtCaret } from "./editor_text.js";

const CHECK_AFTER_MS = 350;
const POLL_MS = 400;
const byId = (id) => document.getElementById(id);
const formFields = [...document.querySelectorAll("main [name]")];
// What was typed and has not reached the server yet, by action.
const unsent = new Map();
const shownParts = new Map();
let queue = Promise.resolve();
let shownStep, timer;

async function request(path, options) {
  const response = await fetch(path, { cache: "no-store", ...options });
  if (!response.ok) throw response;
  return response;
}

const post = (path, values, options) => request(path, { method: "POST", body: new URLSearchParams(values), ...options });

async function sendTyping() {
  for (const [action, values] of unsent) {
    await post(`do/${action}`, values);
    if (unsent.get(action) === values) unsent.delete(action);
  }
}

function showTrouble(error) {
  const trouble = byId("trouble");
  const kind = error.status === 413 ? "large" : error.status ? "failed" : "lost";
  Object.assign(trouble, { textContent: trouble.dataset[kind], hidden: false });
  trouble.scrollIntoView({ block: "nearest" });
  // With the server gone, the writer must still be able to copy the text.
  document.querySelector("main").inert = false;
  byId("working").replaceChildren();
  shownParts.delete("working");
}

// One request at a time, in order, and what was typed goes first.
function inTurn(task) {
  queue = queue.then(sendTyping).then(task).catch(showTrouble);
  return queue;
}

const identity = (control) => JSON.stringify([control.id, control.tagName, control.dataset]);
const controlsIn = (part) => [...part.querySelectorAll("button:enabled, input, summary")];

// Keeps the keyboard's place, and what the writer has folded or unfolded.
function swap(part, fresh) {
  const place = controlsIn(part).indexOf(document.activeElement);
  const focused = document.activeElement;
  const open = new Map([...part.querySelectorAll("details")].map((details) => [details.dataset.name, details.open]));
  part.replaceChildren(...fresh.childNodes);
  for (const details of part.querySelectorAll("details")) details.open = open.get(details.dataset.name) ?? details.open;
  if (place < 0) return;
  const controls = controlsIn(part);
  const same = focused.tagName !== "SUMMARY" && controls.find((control) => identity(control) === identity(focused));
  (same || controls[Math.min(place, controls.length - 1)] || field).focus({ preventScroll: true });
}

function show(view) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: view.html }).content;
  for (const fresh of [...parsed.children]) {
    const html = fresh.innerHTML;
    // An unchanged verdict is not read out again by a screen reader.
    if (html !== shownParts.get(fresh.id) || ["marks", "side", "others"].includes(fresh.id)) swap(byId(fresh.id), fresh);
    shownParts.set(fresh.id, html);
  }
  if (field.value !== view.text) {
    const caret = field.selectionStart;
    field.value = view.text;
    field.setSelectionRange(caret, caret);
  }
  for (const input of formFields) {
    if (input.type === "radio") input.checked = input.value === view.form[input.name];
    else if (input.value !== view.form[input.name]) input.value = view.form[input.name];
  }
  for (const part of document.querySelectorAll("[data-steps]")) part.hidden = !part.dataset.steps.includes(view.step);
  document.querySelector("main").inert = view.busy;
  if (shownStep && shownStep !== view.step) {
    document.querySelector("section:not([hidden]) h1")?.focus({ preventScroll: true });
    byId("side").scrollTop = 0;
    scrollTo(0, 0);
  }
  if (!view.busy || !shownStep) shownStep = view.step;
  byId("trouble").hidden = true;
  byId("status").textContent = "";
  if (view.busy) refreshIn(POLL_MS);
}

async function refresh() {
  const view = await (await request("view")).json();
  // If the writer has typed on, the view is stale, and another is due.
  if (unsent.size) refreshIn(CHECK_AFTER_MS);
  else show(view);
}

function refreshIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(refresh), delay);
}

// The field is locked meanwhile, since the answer may replace its text.
async function act(task) {
  closeCard();
  field.readOnly = true;
  document.body.ariaBusy = "true";
  byId("status").textContent = byId("status").dataset.checking;
  const turn = inTurn(async () => {
    await task();
    await refresh();
  });
  await turn;
  if (turn !== queue) await queue;
  field.readOnly = false;
  document.body.ariaBusy = "false";
}

const perform = (action, values) => act(() => post(`do/${action}`, values));

function upload(target, files) {
  return act(async () => {
    for (const [number, file] of files.entries()) {
      if (file.size > Number(byId("files").dataset.limit)) throw { status: 413 };
      const headers = { "File-Name": encodeURIComponent(file.name), "Content-Type": "application/octet-stream" };
      await request(`upload/${target}${number ? "?more" : ""}`, { method: "POST", headers, body: file });
    }
  });
}

function chooseFiles(target) {
  const input = Object.assign(byId("files"), { multiple: target === "other", value: "" });
  input.onchange = () => upload(target, [...input.files]);
  input.click();
}

const buttons = {
  stop: () => inTurn(() => post("stop").then(refresh)),
  language: (button) => inTurn(() => post("do/language", { key: button.value }).then(() => location.reload())),
  "add-other": () =>
    act(async () => {
      await post("do/paste_other", { text: byId("other").value });
      byId("other").value = "";
    }),
  async copy(button) {
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      field.select();
      if (!document.execCommand("copy")) return;
    }
    byId("status").textContent = button.dataset.done;
  },
  save(button) {
    const href = URL.createObjectURL(new Blob([field.value], { type: "text/plain;charset=utf-8" }));
    Object.assign(document.createElement("a"), { href, download: "text.txt" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    byId("status").textContent = button.dataset.done;
  },
  async finish(button) {
    if (!confirm(button.dataset.question)) return;
    clearTimeout(timer);
    unsent.clear();
    // If the program has already stopped, the page is still to be cleared.
    await post("finish").catch(() => {});
    document.body.replaceChildren(Object.assign(document.createElement("h1"), { textContent: button.dataset.done }));
  },
};

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button, input[data-do]");
  if (!control) return target === field ? openCardAtCaret() : target.closest("#popup") || closeCard();
  const { do: action, ...values } = control.dataset;
  if (action) perform(action, control.type === "checkbox" ? { ...values, on: control.checked } : values);
  else if (values.upload) chooseFiles(values.upload);
  else if (values.show || values.mend) goTo(values.show ?? values.mend, Boolean(values.mend));
  else buttons[control.id](control);
});

document.addEventListener("input", ({ target }) => {
  if (target === field) {
    closeCard();
    followTyping();
    unsent.set("type", { text: field.value });
    byId("status").textContent = byId("status").dataset.checking;
    refreshIn(CHECK_AFTER_MS);
  } else if (target.name) {
    unsent.set("fill", { ...unsent.get("fill"), [target.name]: target.value });
  }
  inTurn(() => {});
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeCard();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || shownStep === "text") return;
  // On a Russian layout, the key's place tells what its letter does not.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter === "z" || letter === "y") perform(letter === "y" || event.shiftKey ? "redo" : "undo");
  else if (event.key === "Enter" && event.target === field) openCardAtCaret();
  else return;
  event.preventDefault();
});

addEventListener("resize", closeCard);
addEventListener("pagehide", () => {
  for (const [action, values] of unsent) post(`do/${action}`, values, { keepalive: true });
});

act(() => {});
