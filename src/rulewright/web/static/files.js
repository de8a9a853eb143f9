// Files into a form, and out of one.
import { CONTROLS, all, checkable, commandOf, saveDraft } from "./drafts.js";
import { post, preview, send } from "./forms.js";
import { autosave, record } from "./recording.js";

async function ask(form, url, body) {
  const response = await post(url, body).catch(() => null);
  const trouble = response?.ok ? "" : ((await response?.json())?.message ?? "The server did not answer.");
  form.querySelector(".refusal").textContent = trouble;
  return trouble ? null : response;
}

async function fill(form, url, body) {
  const response = await ask(form, url, body);
  if (!response) return;
  const values = await response.json();
  // A world opened in a character's form adds to what is there.
  if (!response.headers.has("Builder-Adds")) clear(form);
  const lost = Object.entries(values).flatMap(([name, value]) => put(form, name, value));
  saveDraft(form);
  preview(form);
  autosave(form);
  if ("records" in form.dataset) await record(form, Object.keys(values));
  const note = decodeURIComponent(response.headers.get("Builder-Note") ?? "");
  if (note && !form.querySelector("[data-given=world]")) form.querySelector(".refusal").textContent = note;
  if (lost.length) form.querySelector(".refusal").textContent = `Not on offer, so left out: ${lost.join("; ")}.`;
}

// Resetting alone would bring back a draft that the page was drawn with.
function clear(form) {
  form.reset();
  if (form.querySelector("[data-autosave]")) for (const { name } of all(CONTROLS, form)) if (name !== "player") put(form, name, "");
}

function settled(form) {
  const names = all(CONTROLS, form).filter((control) => control.closest("[data-given]")).map((control) => control.name);
  return JSON.stringify(Object.fromEntries(Object.entries(commandOf(form)).filter(([name]) => names.includes(name))));
}

// Returns whatever the form has no place for.
function put(form, name, value) {
  const controls = all(CONTROLS, form).filter((control) => control.name === name);
  if (controls[0]?.closest("[data-given]")) return [];
  const wanted = [value].flat().map(String);
  const others = wanted.filter((each) => each && !controls.some((control) => checkable(control) && control.value === each));
  for (const control of controls) {
    if (checkable(control)) control.checked = wanted.includes(control.value);
    else control.value = others.join(control.matches("textarea") ? "\n" : ", ");
  }
  return controls.some((control) => !checkable(control) && control.value) ? [] : others.map((each) => `${name} “${each}”`);
}

async function download(form, url) {
  const response = await ask(form, url, JSON.stringify(commandOf(form)));
  if (!response) return;
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: name }).click();
}

addEventListener("click", ({ target }) => {
  if (target.matches("button[data-fill]")) fill(target.form, target.dataset.fill, settled(target.form));
  if (target.matches("[data-download]")) download(target.form, target.dataset.download);
});

addEventListener("change", async ({ target }) => {
  const file = target.files?.[0];
  if (!file) return;
  await (target.dataset.fill ? fill(target.form, target.dataset.fill, file) : send(target.form, file, target.form.dataset.then));
  target.value = "";
});
