export const PRESSES_KEY = 'stopline.presses';

/** When script last clicked an element, and when a form was last submitted by anyone. */
export type Presses = WeakMap<EventTarget, number>;

/** Runs in every document before its own scripts. It is sent as source text. */
export function installPresses(key: string): void {
  const presses: Presses = new WeakMap();
  const now = Date.now.bind(Date);
  Object.defineProperty(globalThis, Symbol.for(key), { value: presses, configurable: true });
  const note = (event: Event): void => {
    const [target] = event.composedPath();
    if (target && (event.type === 'submit' || !event.isTrusted)) presses.set(target, now());
  };
  addEventListener('click', note, true);
  addEventListener('submit', note, true);
}
