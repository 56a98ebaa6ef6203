// A deletion moves another item under the pointer, where a double click would delete that too.

/** Drops all but the first click of a double click inside elements with `data-single-click`. */
export function ignoreRepeatedClicks(): void {
  const onClick = (event: MouseEvent) => {
    if (event.detail < 2 || !(event.target as Element).closest("[data-single-click]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("click", onClick, true);
}
