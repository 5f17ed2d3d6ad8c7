// Shows one of the page's views at a time.

import { $ } from "./dom.js";
import { emit, state } from "./state.js";

const FOCUS = { review: "#list", check: "#findings", corrections: "#corrected", waiting: "#waiting", history: "#history", overview: "#overview", corpora: "#corpora" };

export function focusView() {
  const own = $(FOCUS[state.view]);
  (own.checkVisibility() ? own : $(`#${state.view}`)).focus({ preventScroll: true });
}

export function showView(view) {
  state.view = view;
  for (const name of Object.keys(FOCUS)) {
    $(`#${name}`).hidden = name !== view;
  }
  for (const tab of document.querySelectorAll("nav [data-action]")) tab.ariaCurrent = tab.dataset.action === view ? "page" : null;
  focusView();
  emit(view);
}
