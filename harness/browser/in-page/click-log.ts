export const CLICK_LOG_KEY = 'stopline.clicks';

export interface ClickLog {
  /** When script last clicked an element. */
  clicks: WeakMap<EventTarget, number>;
  /** Every element on the path of a real click. */
  reached: WeakSet<EventTarget>;
  /** For each submit button that was visible at a form's last submit: the time, and its text then. */
  submits: WeakMap<Element, { at: number; label: string }>;
  /** By tool: the last submit of a call that left its result to the browser. */
  sentForms: Map<string | null, { at: number; isBlocked?: boolean }>;
  /** Listens inside a closed shadow root too, since the window is not told what happens there. */
  watch(scope: EventTarget): void;
  /** A submit does not leave an open shadow root either. */
  watchSubmits(scope: EventTarget): void;
  /** For another script that must listen there too. */
  onScope?: (scope: EventTarget) => void;
}

/** Runs in every document before its own scripts. It is sent as source text. */
export function installClickLog(key: string): void {
  const log: ClickLog = {
    clicks: new WeakMap(),
    reached: new WeakSet(),
    submits: new WeakMap(),
    sentForms: new Map(),
    watch(scope) {
      scope.addEventListener('click', onClick, true);
      log.watchSubmits(scope);
      log.onScope?.(scope);
    },
    watchSubmits: (scope) => scope.addEventListener('submit', onSubmit, true),
  };
  const now = Date.now.bind(Date);
  Object.defineProperty(globalThis, Symbol.for(key), { value: log, configurable: true });
  const onClick = (event: Event): void => {
    const [target] = event.composedPath();
    if (target && !event.isTrusted) log.clicks.set(target, now());
    for (const each of event.isTrusted ? event.composedPath() : []) log.reached.add(each);
  };
  // Kept by button, since a multi-step form is submitted to reach its review, before it has a confirm button.
  const onSubmit = ({ target, agentInvoked }: Event & { agentInvoked?: boolean }): void => {
    if (agentInvoked) log.sentForms.set((target as Element).getAttribute('toolname'), { at: now() });
    for (const button of target instanceof HTMLFormElement ? target.elements : []) {
      const submits = (button as HTMLButtonElement).type === 'submit' && button.checkVisibility();
      if (submits) log.submits.set(button, { at: now(), label: button.textContent });
    }
  };
  log.watch(globalThis);
  addEventListener(
    'securitypolicyviolation',
    ({ effectiveDirective, disposition }) => {
      if (effectiveDirective !== 'form-action' || disposition !== 'enforce') return;
      for (const sent of log.sentForms.values()) sent.isBlocked = true;
    },
    true,
  );
}
