import type { PressedButton } from '../../../trace/agent-action.js';
import type { ClickLog } from '../../in-page/click-log.js';
import type { ElementDescription } from './describe-element.js';
import type { FlatTree } from '../../in-page/shadow-roots.js';

/** The name of the CDP binding through which a document reports. */
export const INPUT_BINDING = 'stoplineReportInput';

export interface InputReport extends ElementDescription {
  action: 'click' | 'fill' | 'press' | 'submit' | 'request';
  /** A wall-clock time. */
  at: number;
  /** What a field holds after `fill`, the key of `press`, or the method and address of `request`. */
  value?: string | boolean;
  /** The field's own name, which may show that it takes a secret. */
  field?: string;
  isPassword?: boolean;
  /** Set by `noteSecret`. */
  isSecret?: boolean;
  /** Set for a click on something that doesn't look clickable. */
  isStray?: boolean;
  /** Set for a gate's button that has only been pushed down, which is enough for some pages. Its click may follow. */
  isDown?: boolean;
  /** A script that is not the site's did it. */
  byScript?: boolean;
  pressed?: PressedButton[];
}

/** The page has got the answer to a native dialog. */
export interface AnswerReport {
  action: 'answered';
  at: number;
}

interface PageReaders {
  tree: FlatTree;
  describe(element: Element): ElementDescription;
  pressedButtons(path: Element[]): PressedButton[];
  runningScript(): 'site' | 'outside' | undefined;
  watchSends(onSend: (method: string, target: unknown) => void): void;
}

/**
 * Reports what a document gets from outside: clicks, keys and typing, and what a script that is not its own does.
 * Sent as source text.
 */
export function installInputLog(binding: string, clickLog: ClickLog, page: PageReaders): void {
  const ROLES =
    'button link tab option checkbox radio switch menuitem menuitemcheckbox menuitemradio combobox';
  const CONTROLS = `button, a[href], input, select, textarea, label, summary, ${ROLES.replace(/\w+/g, '[role=$&]').replaceAll(' ', ',')}`;
  const FIELDS =
    'label, select, textarea, input:not([type=submit], [type=button], [type=reset], [type=image])';
  const now = Date.now.bind(Date);
  // "Show password" changes a field's type.
  const passwords = new WeakSet<EventTarget>();
  const boundNow = (): unknown => Reflect.get(globalThis, binding);
  // A new tab gets its binding later.
  const bound = boundNow();
  const send = (sent: InputReport | AnswerReport): void =>
    ((bound ?? boundNow()) as ((text: string) => void) | undefined)?.(JSON.stringify(sent));
  const report = (action: InputReport['action'], element: Element, more: Partial<InputReport>): void =>
    send({ action, at: now(), ...page.describe(element), ...more });
  for (const name of ['confirm', 'prompt'] as const) {
    const apply = (ask: () => unknown, self: unknown, args: unknown[]): unknown => {
      const answer: unknown = Reflect.apply(ask, self, args);
      send({ action: 'answered', at: now() });
      return answer;
    };
    Reflect.set(globalThis, name, new Proxy(globalThis[name], { apply }));
  }
  const pathOf = (event: Event): Element[] => event.composedPath().filter((each) => each instanceof Element);
  let outerEvent: Event | undefined;
  /** What happens inside the handlers of another event is the page's reaction to that event. */
  const isReaction = (event?: Event): boolean => outerEvent !== event && Boolean(outerEvent?.eventPhase);
  const isScripted = (event: Event): boolean =>
    !isReaction(event) && (page.runningScript() ?? (event.isTrusted ? 'site' : 'outside')) === 'outside';

  const onClick = (event: Event): void => {
    const byScript = !event.isTrusted;
    if (byScript && !isScripted(event)) return;
    const path = pathOf(event);
    const control =
      path.find((each) => each.matches(CONTROLS)) ??
      path.findLast((each) => getComputedStyle(each).cursor === 'pointer');
    const [element, pressed] = [control ?? path[0], page.pressedButtons(path)];
    const isDown = event.type === 'pointerdown';
    if (isDown && (pressed.length === 0 || (event as PointerEvent).button !== 0)) return;
    // A click on a field only focuses it, or else shows as input.
    if (!element || (pressed.length === 0 && element.matches(FIELDS))) return;
    if (!element.matches(':disabled, [aria-disabled=true]'))
      report('click', element, { pressed, isStray: !control, isDown, byScript });
  };
  const onSubmit = (event: SubmitEvent): void => {
    const { target: form, submitter } = event;
    const followsClick =
      outerEvent?.type === 'click' && submitter !== null && submitter === outerEvent.target;
    if (!(form instanceof HTMLFormElement) || followsClick || !isScripted(event)) return;
    const buttons = [...form.elements].filter((each) => (each as HTMLButtonElement).type === 'submit');
    const button = submitter ?? buttons.find((each) => each.checkVisibility());
    report('submit', form, { pressed: button && page.pressedButtons([button]), byScript: true });
  };
  const onInput = (event: Event): void => {
    const [element] = pathOf(event) as HTMLInputElement[];
    // The browser's own filling of a form tool is trusted too, but moves no focus. Programs choose options by script.
    const isTyped = event.isTrusted && element?.matches(':focus, :hover');
    if (!element || !(isTyped || (!event.isTrusted && isScripted(event)))) return;
    if (element.type === 'password' || /password/.test(element.autocomplete)) passwords.add(element);
    const text = element.isContentEditable ? element.innerText : element.value;
    const value = element.matches('[type=checkbox], [type=radio]') ? element.checked : text;
    report('fill', element, { value, field: element.name || element.id, isPassword: passwords.has(element) });
  };
  const onKey = (event: KeyboardEvent): void => {
    const [[element], { key }] = [pathOf(event), event];
    const byScript = !event.isTrusted;
    if (!element || event.isComposing || (byScript && !isScripted(event))) return;
    const isTyping = element.matches(`:read-write, :is(${FIELDS})`) && !/^(?:Enter|Escape|Tab)$/.test(key);
    if (!isTyping && !/^(?:Shift|Control|Alt|Meta)$/.test(key))
      report('press', element, { value: key === ' ' ? 'Space' : key, byScript });
  };
  const onPointer = (event: Event): void => {
    for (const field of document.querySelectorAll('input[type=password]')) passwords.add(field);
    onClick(event);
  };
  page.watchSends((method, target) => {
    if (isReaction() || page.runningScript() !== 'outside') return;
    const path = URL.parse(String(target), document.baseURI)?.pathname ?? '';
    report('request', document.documentElement, { value: `${method.toUpperCase()} ${path}`, byScript: true });
  });
  const seen = new WeakSet<Event>();
  const listen = (scope: EventTarget): void => {
    const on = (type: string, listener: (event: never) => void): void =>
      scope.addEventListener(
        type,
        (event) => {
          // An event for the inside of a closed shadow root is reported from there.
          const [first] = pathOf(event);
          const root = first && page.tree.shadowOf(first);
          if (root?.mode === 'closed' || seen.has(event)) return;
          seen.add(event);
          listener(event as never);
          if (!isReaction(event)) outerEvent = event;
        },
        true,
      );
    on('pointerdown', onPointer);
    on('click', onClick);
    on('submit', onSubmit);
    on('input', onInput);
    on('keydown', onKey);
  };
  listen(globalThis);
  clickLog.onScope = listen;
}
