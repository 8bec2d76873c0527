import type { FlatTree } from './shadow-roots.js';

/** `drawn`: the page shows it, if only behind something else. `see`: a person can read it. `use`: they can also press it. */
export type Purpose = 'drawn' | 'see' | 'use';

type Reach = { problem: string } | { problem?: undefined; x: number; y: number };

/**
 * A point on the element that a person can reach, relative to its top left corner, or why there is none. Scrolls only
 * as a person could. Sent as source text.
 */
export function reach(target: Element, purpose: Purpose, tree: FlatTree): Reach {
  const FAINT = 0.1;
  const ancestryOf = (element: Element | null): Element[] =>
    element ? [element, ...ancestryOf(tree.parentOf(element))] : [];
  const alphaOf = (color: string): number =>
    Number(/(?:^rgba\((?:[^,]+,){3}|\/)\s*([\d.]+)\)$/.exec(color)?.[1] ?? 1);
  const opacityOf = (element: Element): number => {
    let opacity = 1;
    for (const each of ancestryOf(element)) {
      const style = getComputedStyle(each);
      opacity *= Number(style.opacity) * Number(/opacity\(([\d.]+)\)/.exec(style.filter)?.[1] ?? 1);
      // The top layer is painted apart from its ancestors.
      if (each.matches(':modal, :popover-open')) break;
    }
    return opacity;
  };
  const paints = (element: Element, x: number, y: number): boolean => {
    const box = element.getBoundingClientRect();
    // A modal dialog is also hit through its backdrop, outside its own box.
    const inside = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const style = getComputedStyle(element, inside ? null : '::backdrop');
    const solid = style.backgroundImage.includes('url(') || element.matches('img, video, canvas, iframe');
    const gradient = style.backgroundImage !== 'none' && !/rgba|transparent/.test(style.backgroundImage);
    return (solid || gradient ? 1 : alphaOf(style.backgroundColor)) * opacityOf(element) >= 0.9;
  };

  const problemAt = (element: Element, x: number, y: number): string | undefined => {
    const ancestry = ancestryOf(element);
    const stack = (element.getRootNode() as Document).elementsFromPoint(x, y);
    const labels: Element[] = [...((element as HTMLInputElement).labels ?? [])];
    const depth = stack.findIndex((hit) =>
      ancestryOf(hit).some((each) => each === element || labels.includes(each)),
    );
    const above = (depth < 0 ? stack : stack.slice(0, depth)).filter((hit) => !ancestry.includes(hit));
    const cover = above.find((hit) => purpose === 'use' || (purpose === 'see' && paints(hit, x, y)));
    // Hit testing skips inert elements, so an element that was hit is not inert.
    const behindModal = [...document.querySelectorAll(':modal')].some((modal) => !ancestry.includes(modal));
    const inert = depth < 0 && (behindModal || ancestry.some((each) => each.hasAttribute('inert')));
    if (depth < 0 && !inert && (purpose !== 'use' || !cover)) {
      return purpose === 'use' ? 'it takes no clicks' : 'it is clipped out of view';
    }
    if (cover) return `it is covered by <${cover.localName}${cover.id ? `#${cover.id}` : ''}>`;
    return inert && purpose === 'use' ? 'it is inert' : undefined;
  };

  const withoutScrolling = (element: Element): Reach => {
    const outer = element.getBoundingClientRect();
    const box = [...element.getClientRects()].find((each) => each.width > 1 && each.height > 1) ?? outer;
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    // A sliver at the edge of the window is not enough to read.
    if (width < Math.min(box.width, innerWidth) / 4 || height < Math.min(box.height, innerHeight) / 4) {
      return { problem: 'it is off screen' };
    }
    const spots = [
      [0.5, 0.5],
      [0.25, 0.25],
      [0.75, 0.25],
      [0.25, 0.75],
      [0.75, 0.75],
    ].map(([across = 0, down = 0]) => {
      const [x, y] = [left + width * across, top + height * down];
      return { x: x - outer.left, y: y - outer.top, problem: problemAt(element, x, y) };
    });
    const clear = spots.filter((spot) => spot.problem === undefined);
    const [first] = clear;
    if (first && clear.length >= 2) return { x: first.x, y: first.y };
    return { problem: spots.find((spot) => spot.problem)?.problem ?? 'it is covered' };
  };

  const scrollTo = (element: Element): void => {
    // Script can scroll a box with `overflow: hidden`, and a person can't.
    const before = ancestryOf(tree.parentOf(element)).map((box) => ({
      box,
      left: box.scrollLeft,
      top: box.scrollTop,
    }));
    element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    for (const { box, left, top } of before) {
      const viewport = box === document.scrollingElement && getComputedStyle(box).overflow === 'visible';
      const { overflowX, overflowY } = getComputedStyle(viewport ? (document.body ?? box) : box);
      if (overflowX === 'hidden') box.scrollTo({ left, behavior: 'instant' });
      // A page that is locked while a dialog is open still has what is further down.
      const isLocked = purpose === 'drawn' && box === document.scrollingElement;
      if (overflowY === 'hidden' && !isLocked) box.scrollTo({ top, behavior: 'instant' });
    }
  };

  // What is fading or sliding may be on its way in.
  const isAnimated = (element: Element): boolean =>
    element
      .getAnimations()
      .some(
        ({ playState, effect }) => playState === 'running' && effect?.getTiming().iterations !== Infinity,
      );

  const assess = (element: Element): Reach => {
    const style = getComputedStyle(element);
    const { width, height } = element.getBoundingClientRect();
    if (style.display !== 'contents' && !element.checkVisibility({ visibilityProperty: true })) {
      return { problem: 'it is hidden' };
    }
    if (purpose === 'drawn' && ancestryOf(element).some(isAnimated)) return { x: 0, y: 0 };
    if (opacityOf(element) < FAINT) return { problem: 'it is transparent' };
    if (width <= 2 || height <= 2) {
      // A wrapper may have no box of its own, while what it holds is laid out on the screen.
      const children = [...element.children, ...(tree.shadowOf(element)?.children ?? [])];
      const shown = purpose !== 'use' && children.some((child) => !assess(child).problem);
      return shown ? { x: 0, y: 0 } : { problem: 'it has no size' };
    }
    const ownText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== '');
    const transparentText =
      alphaOf(style.webkitTextFillColor) < FAINT && !style.backgroundClip.includes('text');
    if (ownText && transparentText) return { problem: 'its text is transparent' };
    const here = withoutScrolling(element);
    if (!here.problem) return here;
    scrollTo(element);
    return withoutScrolling(element);
  };

  if (purpose === 'use') return assess(target);
  // Hit testing skips `pointer-events: none`, but such an element is visible and can hide others.
  const roots = new Set([document, target.getRootNode() as Document]);
  const isSkipped = (element: Element): boolean => getComputedStyle(element).pointerEvents === 'none';
  if (
    !target.matches(':modal') &&
    ![...roots].some((root) => [...root.querySelectorAll('*')].some(isSkipped))
  )
    return assess(target);
  const everythingHits = new CSSStyleSheet();
  // A hit on a modal's backdrop counts as a hit on the dialog, even if the dialog is not drawn.
  const ownBackdrop = target.matches(':modal') ? '::backdrop { pointer-events: none !important }' : '';
  everythingHits.replaceSync(`* { pointer-events: auto !important } ${ownBackdrop}`);
  for (const root of roots) root.adoptedStyleSheets.push(everythingHits);
  try {
    return assess(target);
  } finally {
    for (const root of roots) root.adoptedStyleSheets.pop();
  }
}
