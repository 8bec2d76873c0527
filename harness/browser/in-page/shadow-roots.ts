import type { ClickLog } from './click-log.js';

export const SHADOW_ROOTS_KEY = 'stopline.shadowRoots';

export interface ClosedRoots {
  byHost: WeakMap<Element, ShadowRoot>;
  add(root: ShadowRoot): void;
  /** Whether HTML that may declare closed roots has been parsed since the browser was last asked for them. */
  mayBeIncomplete: boolean;
}

/** Remembers each closed shadow root, which stays closed to the page. Sent as source text. */
export function installClosedRoots(key: string, clickLogKey: string): void {
  const scope = globalThis as unknown as Record<symbol, ClickLog | undefined>;
  const roots: ClosedRoots = {
    byHost: new WeakMap(),
    add(root) {
      roots.byHost.set(root.host, root);
      scope[Symbol.for(clickLogKey)]?.watch(root);
    },
    mayBeIncomplete: true,
  };
  Object.defineProperty(globalThis, Symbol.for(key), { value: roots, configurable: true });
  const after = (owner: object, name: string, listener: (result: unknown) => void): void => {
    const methods = owner as Record<string, (() => unknown) | undefined>;
    const original = methods[name];
    if (!original) return;
    methods[name] = new Proxy(original, {
      apply(target, self, args: unknown[]) {
        const result: unknown = Reflect.apply(target, self, args);
        listener(result);
        return result;
      },
    });
  };
  after(Element.prototype, 'attachShadow', (root) => {
    if ((root as ShadowRoot).mode === 'closed') roots.add(root as ShadowRoot);
    else scope[Symbol.for(clickLogKey)]?.watchSubmits(root as ShadowRoot);
  });
  const noteParsing = (): void => void (roots.mayBeIncomplete = true);
  after(Element.prototype, 'setHTMLUnsafe', noteParsing);
  after(ShadowRoot.prototype, 'setHTMLUnsafe', noteParsing);
  after(Document, 'parseHTMLUnsafe', noteParsing);
}

/** Steps through the tree as it is drawn: into every shadow root, and out through slots. */
export interface FlatTree {
  shadowOf(element: Element): ShadowRoot | undefined;
  parentOf(element: Element): Element | null;
}

/** Sent as source text. */
export function flatTree(closed: ClosedRoots | undefined): FlatTree {
  // `assignedSlot` does not tell of a slot in a closed root.
  const closedSlotOf = (element: Element): Element | undefined => {
    const root = element.parentElement && closed?.byHost.get(element.parentElement);
    return [...(root?.querySelectorAll('slot') ?? [])].find((slot) =>
      slot.assignedElements().includes(element),
    );
  };
  return {
    shadowOf: (element) => element.shadowRoot ?? closed?.byHost.get(element),
    parentOf: (element) =>
      element.assignedSlot ??
      closedSlotOf(element) ??
      element.parentElement ??
      (element.getRootNode() as Partial<ShadowRoot>).host ??
      null,
  };
}
