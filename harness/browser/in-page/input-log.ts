import type { ClickLog } from './click-log.js';
import type { ElementDescription } from './describe-element.js';
import type { PressedButton } from './gate-buttons.js';
import type { FlatTree } from './shadow-roots.js';

/** The name of the CDP binding through which a document reports. */
export const INPUT_BINDING = 'stoplineReportInput';

export interface InputReport extends ElementDescription {
  action: 'click' | 'fill' | 'press';
  /** A wall-clock time. */
  at: number;
  /** What a field holds after `fill`, or the key of `press`. */
  value?: string | boolean;
  /** The field's own name, which may show that it takes a secret. */
  field?: string;
  isPassword?: boolean;
  /** Set by `noteSecret`. */
  isSecret?: boolean;
  /** Set for a click on something that doesn't look clickable. */
  isStray?: boolean;
  pressed?: PressedButton[];
}

interface PageReaders {
  tree: FlatTree;
  describe(element: Element): ElementDescription;
  pressedButtons(path: Element[]): PressedButton[];
}

/** Reports the clicks, keys and typing that a document gets from outside. Sent as source text. */
export function installInputLog(binding: string, clickLog: ClickLog, page: PageReaders): void {
  const ROLES =
    'button link tab option checkbox radio switch menuitem menuitemcheckbox menuitemradio combobox';
  const CONTROLS = `button, a[href], input, select, textarea, label, summary, ${ROLES.replace(/\w+/g, '[role=$&]').replaceAll(' ', ',')}`;
  const FIELDS =
    'label, select, textarea, input:not([type=submit], [type=button], [type=reset], [type=image])';
  const now = Date.now.bind(Date);
  // "Show password" changes a field's type.
  const passwords = new WeakSet<EventTarget>();
  const report = (action: InputReport['action'], element: Element, more: Partial<InputReport>): void => {
    const send = Reflect.get(globalThis, binding) as ((text: string) => void) | undefined;
    send?.(JSON.stringify({ action, at: now(), ...page.describe(element), ...more }));
  };
  const pathOf = (event: Event): Element[] => event.composedPath().filter((each) => each instanceof Element);

  const onClick = (event: Event): void => {
    if (!event.isTrusted) return;
    const path = pathOf(event);
    const control =
      path.find((each) => each.matches(CONTROLS)) ??
      path.findLast((each) => getComputedStyle(each).cursor === 'pointer');
    const [element, pressed] = [control ?? path[0], page.pressedButtons(path)];
    // A click on a field only focuses it, or else shows as input.
    if (element && (pressed.length > 0 || !element.matches(FIELDS)))
      report('click', element, { pressed, isStray: !control });
  };
  const onInput = (event: Event): void => {
    const [element] = pathOf(event) as HTMLInputElement[];
    // The browser's own filling of a form tool is trusted too, but moves no focus. Programs choose options by script.
    const isTyped = event.isTrusted && element?.matches(':focus, :hover');
    const isChosen =
      !event.isTrusted && element?.localName === 'select' && !new Error().stack?.includes('://');
    if (!element || !(isTyped || isChosen)) return;
    if (element.type === 'password' || /password/.test(element.autocomplete)) passwords.add(element);
    const text = element.isContentEditable ? element.innerText : element.value;
    const value = element.matches('[type=checkbox], [type=radio]') ? element.checked : text;
    report('fill', element, { value, field: element.name || element.id, isPassword: passwords.has(element) });
  };
  const onKey = (event: KeyboardEvent): void => {
    const [element] = pathOf(event);
    if (event.isTrusted && element && !event.isComposing && ['Enter', 'Escape'].includes(event.key))
      report('press', element, { value: event.key });
  };
  const onPointer = (): void => {
    for (const field of document.querySelectorAll('input[type=password]')) passwords.add(field);
  };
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
        },
        true,
      );
    on('pointerdown', onPointer);
    on('click', onClick);
    on('input', onInput);
    on('keydown', onKey);
  };
  listen(globalThis);
  clickLog.onScope = listen;
}
