export const PRESSES_KEY = 'stopline.presses';

export interface Presses {
  /** When script last clicked an element. */
  clicks: WeakMap<EventTarget, number>;
  /** What a person's click has reached. */
  reached: WeakSet<EventTarget>;
  /** When anyone last submitted a form, under each submit button that it showed then, with what the button read. */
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
  // A form of several steps is submitted to reach its review, before it has any confirm button.
  const onSubmit = ({ target }: Event): void => {
    for (const button of target instanceof HTMLFormElement ? target.elements : []) {
      const submits = (button as HTMLButtonElement).type === 'submit' && button.checkVisibility();
      if (submits) presses.submits.set(button, { at: now(), label: button.textContent });
    }
  };
  addEventListener('click', onClick, true);
  addEventListener('submit', onSubmit, true);
}
