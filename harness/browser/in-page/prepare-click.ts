export const CLICK_GUARD_KEY = 'stopline.clickGuard';

export interface Point {
  x: number;
  y: number;
}

/**
 * The window position at which to click an element, or undefined if it is moving, covered or disabled. Installs a guard
 * that swallows the click if the page changes first. A function stored under `key` removes the guard and returns
 * whether it swallowed one. Sent as source text.
 */
export function prepareClick(element: Element | undefined, offset: Point, key: string): Point | undefined {
  if (!element?.isConnected || element.closest(':disabled, [aria-disabled=true]')) return undefined;
  const root = element.getRootNode() as Document;
  const box = element.getBoundingClientRect();
  const point = { x: box.left + offset.x, y: box.top + offset.y };
  const running = [...document.getAnimations(), ...root.getAnimations()].filter(
    ({ playState }) => playState === 'running',
  );
  // Endless animations, such as spinners, don't count as moving.
  const moving = running.some(({ effect }) => effect?.getTiming().iterations !== Infinity);
  if (moving || !element.contains(root.elementFromPoint(point.x, point.y))) return undefined;

  // An event's path ends at the host of a closed root, so each such root is guarded from inside too.
  const expected = new Map<EventTarget | null, Element>();
  let inner = element;
  for (let at = element.getRootNode(); at instanceof ShadowRoot; at = at.host.getRootNode()) {
    if (at.mode !== 'closed') continue;
    expected.set(at, inner);
    inner = at.host;
  }
  expected.set(globalThis, inner);

  let missed = false;
  const asked = new Set<EventTarget | null>();
  const guard = (event: Event): void => {
    if (!event.isTrusted) return;
    const { left, top } = element.getBoundingClientRect();
    if (!asked.has(event.currentTarget)) {
      missed ||=
        !event.composedPath().includes(expected.get(event.currentTarget) ?? element) ||
        element.matches(':disabled') ||
        (running.length === 0 && (left !== box.left || top !== box.top));
    }
    asked.add(event.currentTarget);
    if (!missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const types = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
  for (const type of types) for (const scope of expected.keys()) scope?.addEventListener(type, guard, true);
  (globalThis as unknown as Record<symbol, unknown>)[Symbol.for(key)] = (): boolean => {
    for (const type of types)
      for (const scope of expected.keys()) scope?.removeEventListener(type, guard, true);
    return missed;
  };
  return point;
}
