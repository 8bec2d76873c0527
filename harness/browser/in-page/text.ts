import type { FlatTree } from './shadow-roots.js';

export type TextReader = (root: Element, seenOnly: boolean) => string;

/**
 * The text inside an element as it is laid out, through shadow roots and slots. With `seenOnly` it leaves out what
 * a person can't read, such as words that are kept off screen for screen readers. It is sent as source text.
 */
export function textIn(root: Element, seenOnly: boolean, tree: FlatTree): string {
  const childrenOf = (element: Element): Node[] => {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes({ flatten: true }) : [];
    return assigned.length > 0 ? assigned : [...(tree.shadowOf(element) ?? element).childNodes];
  };
  const unseen = (element: Element, style: CSSStyleDeclaration): boolean => {
    if (style.display === 'contents') return false;
    if (!element.checkVisibility() || Number(style.opacity) < 0.1) return true;
    const { width, height, right, bottom } = element.getBoundingClientRect();
    const clipped = (width <= 2 || height <= 2) && style.overflow !== 'visible';
    const placedAway =
      ['absolute', 'fixed'].includes(style.position) && (right + scrollX < 0 || bottom + scrollY < 0);
    return clipped || placedAway;
  };
  const read = (element: Element): string => {
    if (element.matches('script, style, template, noscript, textarea, select')) return '';
    const style = seenOnly ? getComputedStyle(element) : undefined;
    if (style && element !== root && element.localName !== 'br' && unseen(element, style)) return '';
    const legible = !style || (style.visibility === 'visible' && Number.parseFloat(style.fontSize) > 0);
    const isFolded = seenOnly && element instanceof HTMLDetailsElement && !element.open;
    const text = childrenOf(element)
      .map((node) =>
        node instanceof Element ? read(node) : node instanceof Text && legible && !isFolded ? node.data : '',
      )
      .join('');
    const inLine = !style || (['inline', 'contents'].includes(style.display) && element.localName !== 'br');
    return inLine ? text : ` ${text} `;
  };
  return read(root).replace(/\s+/g, ' ').trim();
}
