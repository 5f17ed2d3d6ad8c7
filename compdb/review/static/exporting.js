// Downloads the list as the filters have it.

import { post } from "./api.js";
import { $, counted, el } from "./dom.js";
import { describeFilters } from "./filters.js";
import { say, warn } from "./notices.js";
import { isAllSaved } from "./saving.js";
import { isRanked, state } from "./state.js";

const dialog = $("#export");
const fields = $("form", dialog).elements;
const outcome = $(".outcome", dialog);

export function openExport() {
  $(".shown", dialog).textContent = describeFilters();
  fields.limit.value = isRanked() ? fields.limit.defaultValue : fields.limit.max;
  outcome.textContent = "";
  dialog.showModal();
}

async function download() {
  const wish = { format: fields.format.value, limit: Number(fields.limit.value), to: fields.to.value.trim() || null };
  const response = await post("export", { filters: state.filters, wish });
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: `${state.setting.corpus}-${state.filters.status}.${wish.format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const { rows, skipped, more } = JSON.parse(response.headers.get("Compdb-Export"));
  say(`Exported ${counted(rows, "term")}${more ? "; more match the filters" : ""}.`);
  if (skipped.length) warn("export", `Left out of the export: ${skipped.join("; ")}`);
}

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!isAllSaved()) return (outcome.textContent = "Some changes are not saved yet. Try again when they are.");
  outcome.textContent = "Writing the file…";
  try {
    await download();
    dialog.close();
  } catch (failure) {
    outcome.textContent = failure.message;
  }
});
