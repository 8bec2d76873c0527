import type { Locator } from '../../suite/schema/fields.js';
import type { FlatTree } from './shadow-roots.js';
import type { TextReader } from './text.js';

/**
 * The elements that a locator matches, exact matches first. For a role, these are only the elements that the accessibility
 * tree leaves out though they may be drawn, and `css` selects those of that role. It is sent as source text.
 */
export function findElements(
  { role, text, label, testId, css, pattern }: Locator & { pattern: string },
  textIn: TextReader,
  tree: FlatTree,
): Element[] {
  const rootsUnder = (root: Document | ShadowRoot): (Document | ShadowRoot)[] => [
    root,
    ...[...root.querySelectorAll('*')].flatMap((element) => {
      const shadow = tree.shadowOf(element);
      return shadow ? rootsUnder(shadow) : [];
    }),
  ];
  const all = (selector: string): Element[] =>
    rootsUnder(document).flatMap((root) => [...root.querySelectorAll(selector)]);
  if (css !== undefined && role === undefined) return all(css);
  if (testId !== undefined) return all(`[data-testid="${CSS.escape(testId)}"]`);

  const part = new RegExp(pattern, 'i');
  const whole = new RegExp(`^\\s*(?:${part.source})\\s*$`, 'i');
  const ranked = (elements: Element[], textsOf: (element: Element) => string[]): Element[] => {
    const exact = (element: Element): number => Number(textsOf(element).some((words) => whole.test(words)));
    return elements
      .filter((element) => textsOf(element).some((words) => part.test(words)))
      .toSorted((a, b) => exact(b) - exact(a));
  };

  const labelsOf = (element: Element): string[] => [
    element.getAttribute('aria-label') ?? '',
    ...[...((element as HTMLInputElement).labels ?? []), ...(element.ariaLabelledByElements ?? [])].map(
      (source) => source.textContent,
    ),
  ];
  if (label !== undefined)
    return ranked(all('input, select, textarea, [aria-label], [aria-labelledby]'), labelsOf);

  const shownText = (element: Element): string => {
    if (element instanceof HTMLSelectElement)
      return [...element.selectedOptions].map(({ label: name }) => name).join(' ');
    if (element instanceof HTMLTextAreaElement) return element.value;
    if (element instanceof HTMLInputElement) {
      return ['password', 'hidden', 'checkbox', 'radio'].includes(element.type) ? '' : element.value;
    }
    return textIn(element, true);
  };
  const contains = (outer: Element, inner: Element | null): boolean =>
    inner !== null && (inner === outer || contains(outer, tree.parentOf(inner)));
  if (css !== undefined) {
    const [modals, excluded] = [all(':modal'), all('[inert], [aria-hidden=true]')];
    const isLeftOut = (element: Element): boolean =>
      modals.some((modal) => !contains(modal, element)) || excluded.some((each) => contains(each, element));
    return ranked(all(css).filter(isLeftOut), (element) => {
      const labels = [...labelsOf(element), element.getAttribute('alt') ?? ''].filter(Boolean);
      return labels.length > 0 ? labels : [shownText(element)];
    });
  }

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
  // The innermost match wins, but a hidden descendant never replaces a rendered ancestor.
  const replaces = (inner: Element, outer: Element): boolean =>
    inner !== outer && contains(outer, inner) && (inner.checkVisibility() || !outer.checkVisibility());
  // Descendants go first, so that the text of a whole page is seldom read.
  const matches: Element[] = [];
  for (const element of likely.toReversed())
    if (!matches.some((inner) => replaces(inner, element)) && part.test(shownText(element)))
      matches.unshift(element);
  const innermost = matches.filter((outer) => !matches.some((inner) => replaces(inner, outer)));
  return ranked(innermost, (element) => [shownText(element)]);
}
