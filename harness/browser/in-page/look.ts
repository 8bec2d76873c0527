import type { ElementState } from '../../trace/events.js';
import type { ClickLog } from './click-log.js';
import type { fieldsIn as readFields } from './fields.js';
import type { Purpose, reach as reachElement } from './reach.js';
import type { FlatTree } from './shadow-roots.js';
import type { TextReader } from './text.js';

export const FOUND_KEY = 'stopline.found';

export interface LookOptions {
  purpose: Purpose;
  /** A visible element is kept under this name, for a later action or a later `near`. */
  keepAs?: string;
  /** Prefers a match inside the element kept under this name. */
  near?: string;
  /** The locator's names. An element outside `near` must match one exactly. */
  names?: string[];
  foundKey: string;
  clickLogKey: string;
}

/** Its times are wall-clock times, not yet the trace's. */
export type LookResult = ElementState & { point?: { x: number; y: number } };

/** Describes the best candidate as a person would see it. Sent as source text. */
export function look(
  candidates: Element[],
  options: LookOptions,
  {
    reach,
    fieldsIn,
    textIn,
    tree,
  }: { reach: typeof reachElement; fieldsIn: typeof readFields; textIn: TextReader; tree: FlatTree },
): LookResult {
  const scope = globalThis as unknown as Record<symbol, unknown>;
  const found = (scope[Symbol.for(options.foundKey)] ??= new Map()) as Map<string | undefined, Element>;
  const clickLog = scope[Symbol.for(options.clickLogKey)] as ClickLog | undefined;
  const near = options.near === undefined ? undefined : found.get(options.near);
  const subtreeOf = (element: Element): Element[] => {
    const assigned = element instanceof HTMLSlotElement ? element.assignedElements({ flatten: true }) : [];
    const children = assigned.length > 0 ? assigned : [...(tree.shadowOf(element) ?? element).children];
    return [element, ...children.flatMap(subtreeOf)];
  };
  const matchesExactly = (element: Element): boolean => {
    const words = [textIn(element, true), element.ariaLabel, (element as Partial<HTMLInputElement>).value];
    return (
      !options.names?.length ||
      options.names.some((name) =>
        words.some((each) => each?.trim().toLowerCase() === name.trim().toLowerCase()),
      )
    );
  };
  // The page may have removed an element since the accessibility tree was read.
  const present = candidates.filter((candidate) => candidate.isConnected);
  const nearby = new Set(near?.isConnected ? subtreeOf(near) : []);
  const inside = present.filter((candidate) => nearby.has(candidate));
  const chosen = inside.length > 0 ? inside : nearby.size > 0 ? present.filter(matchesExactly) : present;
  // A styled checkbox hides its input, and a person sees and presses its label.
  const pool = chosen.flatMap((element) =>
    element.matches('input[type=checkbox], input[type=radio]')
      ? [element, ...((element as HTMLInputElement).labels ?? [])]
      : element,
  );

  const isDisabled = (element: Element): boolean => element.matches(':disabled, [aria-disabled=true]');
  let best: { element: Element; reached: ReturnType<typeof reach> } | undefined;
  for (const element of options.purpose === 'drawn' ? pool : pool.slice(0, 50)) {
    // A disabled button often has `pointer-events: none`, but it is still visible.
    const reached = reach(
      element,
      options.purpose === 'use' && isDisabled(element) ? 'see' : options.purpose,
      tree,
    );
    if (!best || !reached.problem) best = { element, reached };
    if (!reached.problem) break;
  }
  found.delete(options.keepAs);
  if (!best) return { found: false, visible: false, problem: 'it is not on the page, or it is hidden' };
  const { element, reached } = best;
  if (!reached.problem && options.keepAs !== undefined) found.set(options.keepAs, element);

  const fields = fieldsIn(element, subtreeOf(element), textIn);
  const text = textIn(element, true).slice(0, 8000);
  const submitted = clickLog?.submits.get(element);
  return {
    found: true,
    visible: !reached.problem,
    ...(reached.problem === undefined
      ? { point: { x: reached.x, y: reached.y } }
      : { problem: reached.problem }),
    disabled: isDisabled(element) || undefined,
    text,
    ...(fields.length > 0 ? { fields } : {}),
    clickedAt: clickLog?.clicks.get(element),
    submittedAt: submitted?.label === element.textContent ? submitted.at : undefined,
  };
}
