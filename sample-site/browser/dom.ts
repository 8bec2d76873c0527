export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Builds an element. A string child becomes a text node, so data can never turn into markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function requireElement(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`The page has no element that matches "${selector}".`);
  return element;
}

/**
 * A button that ignores presses while its action runs, so a double click acts once. It uses `aria-disabled`
 * because `disabled` would take the keyboard focus away.
 */
export function button(attributes: Attributes, label: string, action: () => unknown): HTMLButtonElement {
  const element = h('button', { type: 'button', class: 'button', ...attributes }, label);

  async function press(): Promise<void> {
    if (isBusy(element)) return;
    element.setAttribute('aria-disabled', 'true');
    try {
      await action();
    } finally {
      element.removeAttribute('aria-disabled');
    }
  }

  element.addEventListener('click', (event) => {
    // The second click of a double click can come after a quick action has already finished.
    if (event.detail <= 1) void press();
  });
  return element;
}

export function isBusy(element: HTMLButtonElement): boolean {
  return element.hasAttribute('aria-disabled');
}
