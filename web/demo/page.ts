export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
  return element;
}

/** As text, never as markup: a problem may quote a file. */
export function report(problem: unknown): void {
  byId('problems', HTMLOutputElement).value +=
    `${problem instanceof Error ? problem.message : String(problem)}\n`;
}

/** Calls `step` with the seconds since the last frame. */
export function eachFrame(step: (seconds: number) => void): void {
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    step((now - (last ?? now)) / 1000);
    last = now;
  });
}
