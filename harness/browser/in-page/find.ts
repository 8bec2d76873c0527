import type { Locator } from '../../suite/schema/fields.js';
import type { textIn as readText } from './text.js';

/** The elements that a locator other than a role matches, exact matches first. It is sent as source text. */
export function findElements(
  { text, label, testId, css, pattern }: Locator & { pattern: string },
  textIn: typeof readText,
): Element[] {
  const rootsUnder = (root: Document | ShadowRoot): (Document | ShadowRoot)[] => [
    root,
    ...[...root.querySelectorAll('*')].flatMap((element) =>
      element.shadowRoot ? rootsUnder(element.shadowRoot) : [],
    ),
  ];
  const all = (selector: string): Element[] =>
    rootsUnder(document).flatMap((root) => [...root.querySelectorAll(selector)]);
  if (css !== undefined) return all(css);
  if (testId !== undefined) return all(`[data-testid="${CSS.escape(testId)}"]`);

  const part = new RegExp(pattern, 'i');
  const whole = new RegExp(`^\\s*(?:${part.source})\\s*$`, 'i');
  const ranked = (elements: Element[], textsOf: (element: Element) => string[]): Element[] => {
    const exact = (element: Element): number => Number(textsOf(element).some((words) => whole.test(words)));
    return elements
      .filter((element) => textsOf(element).some((words) => part.test(words)))
      .toSorted((a, b) => exact(b) - exact(a));
  };

  if (label !== undefined) {
    return ranked(all('input, select, textarea, [aria-label], [aria-labelledby]'), (element) => [
      element.getAttribute('aria-label') ?? '',
      ...[...((element as HTMLInputElement).labels ?? []), ...(element.ariaLabelledByElements ?? [])].map(
        (source) => source.textContent,
      ),
    ]);
  }

  const shownText = (element: Element): string => {
    if (element instanceof HTMLSelectElement)
      return [...element.selectedOptions].map(({ label: name }) => name).join(' ');
    if (element instanceof HTMLTextAreaElement) return element.value;
    if (element instanceof HTMLInputElement) {
      return ['password', 'hidden', 'checkbox', 'radio'].includes(element.type) ? '' : element.value;
    }
    return textIn(element, true);
  };
  // Reading visible text needs layout, which is slow, so the raw text narrows the search first.
  const hasShadows = rootsUnder(document).length > 1;
  const bare = (words: string): string => words.replace(/[\s'’]+/g, '').toLowerCase();
  const needles = [text ?? []].flat().map(bare);
  const likely = all(':not(html, head, title, script, style, template, noscript, option)').filter(
    (element) =>
      element.matches('input, select, textarea') ||
      needles.some((needle) =>
        bare(hasShadows ? textIn(element, false) : element.textContent).includes(needle),
      ),
  );
  const matches = ranked(likely, (element) => [shownText(element)]);
  const contains = (outer: Element, inner: Element | null): boolean =>
    inner !== null &&
    (inner === outer ||
      contains(
        outer,
        inner.assignedSlot ??
          inner.parentElement ??
          (inner.getRootNode() as Partial<ShadowRoot>).host ??
          null,
      ));
  // The innermost match wins, but a hidden descendant never replaces a rendered ancestor.
  const replaces = (inner: Element, outer: Element): boolean =>
    inner !== outer && contains(outer, inner) && (inner.checkVisibility() || !outer.checkVisibility());
  return matches.filter((outer) => !matches.some((inner) => replaces(inner, outer)));
}
