import type { FlatTree } from './shadow-roots.js';

export const CHANGES_KEY = 'stopline.changes';

interface Memory {
  states: WeakMap<Element, string>;
  /** What `::before` and `::after` add. Asking is slow, so it is done only after a mutation or a move of the focus. */
  addedTexts: WeakMap<Element, string>;
  focus?: Element | null | undefined;
  /** Elements whose attributes have changed, and those whose children or text have. */
  edited: Set<Node>;
  refilled: Set<Node>;
  far?: string;
  observer: MutationObserver;
  note: (records: MutationRecord[]) => void;
}

/**
 * The elements whose part of the accessibility tree may have changed since the last call, with their ancestors. Undefined
 * for a small document, at the first call, and where more than `most` have changed. It is sent as source text.
 */
export function changedElements(
  key: string,
  fewest: number,
  most: number,
  tree: FlatTree,
): Element[] | undefined {
  const scope = globalThis as unknown as Record<symbol, Memory | undefined>;
  if (!scope[Symbol.for(key)] && document.getElementsByTagName('*').length < fewest) return undefined;
  const [edited, refilled] = [new Set<Node>(), new Set<Node>()];
  const note = (records: MutationRecord[]): void => {
    if (records.length > 0) memory.focus = undefined;
    for (const { target, attributeName: name } of records) {
      const node = target instanceof Text ? target.parentNode : target;
      // What these attributes change is in the element's computed style.
      if (node && !/^(?:class$|style$|data-)/.test(name ?? ''))
        (name ? edited : refilled).add(node instanceof ShadowRoot ? node.host : node);
    }
  };
  const memory: Memory = (scope[Symbol.for(key)] ??= {
    states: new WeakMap(),
    addedTexts: new WeakMap(),
    edited,
    refilled,
    observer: new MutationObserver(note),
    note,
  });
  memory.note(memory.observer.takeRecords());

  // No mutation tells of these.
  const stateOf = (element: Element): string => {
    const { display, visibility, contentVisibility, textTransform, interactivity } = getComputedStyle(
      element,
    ) as CSSStyleDeclaration & { interactivity?: string };
    const { value, checked, selected, indeterminate } = element as Partial<
      HTMLInputElement & HTMLOptionElement
    >;
    // Asking for labels searches the document, and a button seldom has any.
    const labels =
      element.localName === 'button' && element.id === ''
        ? []
        : ((element as Partial<HTMLInputElement>).labels ?? []);
    const names = [
      ...labels,
      ...(element.hasAttribute('aria-labelledby') ? (element.ariaLabelledByElements ?? []) : []),
    ];
    const isSkipped =
      contentVisibility === 'auto' &&
      !element.firstElementChild?.checkVisibility({ contentVisibilityAuto: true });
    return [
      display,
      visibility,
      contentVisibility,
      isSkipped,
      textTransform,
      interactivity,
      value,
      checked,
      selected,
      indeterminate,
      memory.addedTexts.get(element),
      names.map((each) => each.textContent),
    ].join();
  };
  const changed: Element[] = [];
  const isRestyled = memory.focus !== document.activeElement;
  memory.focus = document.activeElement;
  const observe = (root: Node): void =>
    memory.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  const visit = (element: Element, isInChanged: boolean): boolean => {
    if (isRestyled)
      memory.addedTexts.set(
        element,
        getComputedStyle(element, '::before').content + getComputedStyle(element, '::after').content,
      );
    const [state, shadow] = [stateOf(element), tree.shadowOf(element)];
    const isChanged = isInChanged || memory.edited.has(element) || memory.states.get(element) !== state;
    memory.states.set(element, state);
    if (shadow) observe(shadow);
    let hasChanges = isChanged || memory.refilled.has(element);
    // Slots put a host's own children anywhere in its shadow tree.
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      hasChanges = visit(child, isChanged) || hasChanges;
    const isSlotChanged = hasChanges;
    for (const child of shadow?.children ?? []) hasChanges = visit(child, isSlotChanged) || hasChanges;
    if (hasChanges) changed.push(element);
    return hasChanges;
  };
  observe(document);
  // A modal dialog, or an element that owns another, changes the tree far from itself.
  const far = [...document.querySelectorAll(':modal, [aria-modal=true], [aria-owns]')]
    .map((each) => [each.localName, each.id, each.getAttribute('aria-owns'), each.checkVisibility()])
    .join();
  visit(document.documentElement, far !== memory.far);
  memory.far = far;
  memory.edited.clear();
  memory.refilled.clear();
  return changed.length > most ? undefined : changed;
}
