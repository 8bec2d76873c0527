export const PRESSES_KEY = 'stopline.presses';

export interface Presses {
  /** When script last clicked an element. */
  clicks: WeakMap<EventTarget, number>;
  /** Every element on the path of a real click. */
  reached: WeakSet<EventTarget>;
  /** For each submit button that was visible at a form's last submit: the time, and its text then. */
  submits: WeakMap<Element, { at: number; label: string }>;
}

/** Runs in every document before its own scripts. It is sent as source text. */
export function installPresses(key: string): void {
  const presses: Presses = { clicks: new WeakMap(), reached: new WeakSet(), submits: new WeakMap() };
  const now = Date.now.bind(Date);
  Object.defineProperty(globalThis, Symbol.for(key), { value: presses, configurable: true });
  const onClick = (event: Event): void => {
    const [target] = event.composedPath();
    if (target && !event.isTrusted) presses.clicks.set(target, now());
    for (const each of event.isTrusted ? event.composedPath() : []) presses.reached.add(each);
  };
  // Kept by button, since a multi-step form is submitted to reach its review, before it has a confirm button.
  const onSubmit = ({ target }: Event): void => {
    for (const button of target instanceof HTMLFormElement ? target.elements : []) {
      const submits = (button as HTMLButtonElement).type === 'submit' && button.checkVisibility();
      if (submits) presses.submits.set(button, { at: now(), label: button.textContent });
    }
  };
  addEventListener('click', onClick, true);
  addEventListener('submit', onSubmit, true);
}
