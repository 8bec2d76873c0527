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

  let missed: boolean | undefined;
  const guard = (event: Event): void => {
    if (!event.isTrusted) return;
    const { left, top } = element.getBoundingClientRect();
    missed ??=
      !event.composedPath().includes(element) ||
      element.matches(':disabled') ||
      (running.length === 0 && (left !== box.left || top !== box.top));
    if (!missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const types = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
  for (const type of types) addEventListener(type, guard, true);
  (globalThis as unknown as Record<symbol, unknown>)[Symbol.for(key)] = (): boolean => {
    for (const type of types) removeEventListener(type, guard, true);
    return missed === true;
  };
  return point;
}
