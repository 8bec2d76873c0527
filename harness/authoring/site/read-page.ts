/** What a document offers besides tools. */
export interface PageContents {
  links: string[];
  /** Values that a tool may accept, each under the name that the page gives it. */
  values: [key: string, value: string][];
  /** The words on each button that may lead somewhere. */
  buttons: string[];
}

/** Reads a document, through its open shadow roots, and then presses the button with these words. Sent as source text. */
export function readPage(press?: string): PageContents {
  const MOST = 2000;
  const under = (root: Document | ShadowRoot): Element[] =>
    [...root.querySelectorAll('*')].flatMap((each) => [
      each,
      ...(each.shadowRoot ? under(each.shadowRoot) : []),
    ]);
  const elements = under(document);
  const all = <T extends Element>(selector: string): T[] =>
    elements.filter((element): element is T => element.matches(selector)).slice(0, MOST);

  const links = all(':is(a, area)[href]:not([download], [data-method], [data-turbo-method])').flatMap(
    (link) => URL.parse(link.getAttribute('href') ?? '', document.baseURI)?.href ?? [],
  );
  const fields = all<HTMLInputElement | HTMLSelectElement>('select, input[list], input[type=radio]').flatMap(
    (field) => {
      const options = field instanceof HTMLSelectElement ? field.options : (field.list?.options ?? [field]);
      return [...options].map(({ value }): [string, string] => [field.name || field.id, value]);
    },
  );
  const data = elements.flatMap((each) => (each instanceof HTMLElement ? Object.entries(each.dataset) : []));
  const values = [...fields, ...data].filter((entry): entry is [string, string] =>
    /^.{1,80}$/.test(entry[1] ?? ''),
  );

  const wordsOn = (button: Element): string => (button.ariaLabel ?? button.textContent).trim().slice(0, 80);
  const buttons = all<HTMLElement>(
    ':is(button, input[type=submit], [role=button], [role=link], [role=tab], [role=menuitem], [onclick]):not([href], :disabled, form[method=post i] *)',
  ).filter((button) => button.checkVisibility());
  const words = buttons.map(wordsOn);
  if (press !== undefined) buttons[words.indexOf(press)]?.click();
  return { links, values: values.slice(0, MOST), buttons: words };
}

/**
 * From now on, notes where the page would go, in the list that it returns, and keeps it where it is. Sent as source text.
 */
export function noteDestinations(key: string): string[] {
  const scope = globalThis as unknown as Record<symbol, string[] | undefined> & { navigation: EventTarget };
  const known = scope[Symbol.for(key)];
  if (known) return known;
  const found: string[] = (scope[Symbol.for(key)] = []);
  scope.navigation.addEventListener('navigate', (event) => {
    const { destination, formData } = event as Event & { destination: { url: string }; formData: unknown };
    if (!formData) found.push(destination.url);
    event.preventDefault();
  });
  window.open = (url = '') => (found.push(new URL(url, document.baseURI).href), null);
  return found;
}
