// Shows one of the page's views at a time.

import { $ } from "./dom.js";
import { emit, state } from "./state.js";

const FOCUS = { review: "#list", check: "#findings", history: "#history", overview: "#overview" };

export function focusView() {
  const own = $(FOCUS[state.view]);
  (own.checkVisibility() ? own : $(`#${state.view}`)).focus({ preventScroll: true });
}

export function showView(view) {
  state.view = view;
  for (const name of Object.keys(FOCUS)) {
    $(`#${name}`).hidden = name !== view;
    $(`nav [data-action=${name}]`).ariaCurrent = name === view ? "page" : null;
  }
  focusView();
  emit(view);
}
