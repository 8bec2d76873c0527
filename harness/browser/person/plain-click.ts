import { seconds } from '../../base/text.js';
import { within } from '../../base/waiting.js';
import { aim, AIM_KEY, type Point } from '../in-page/aim.js';
import type { BrowserSession } from '../session.js';

/**
 * Presses an element of the main frame that lies still and open, and returns false where it has pressed nothing.
 * Playwright's own click copes with all the rest, but first compiles 700 kB of script in the page.
 * `element` is an expression.
 */
export async function plainClick(
  session: BrowserSession,
  element: string,
  offset: Point,
  limitMs: number,
): Promise<boolean> {
  const { targets, main } = session;
  const realm = session.state.realm();
  const key = JSON.stringify(AIM_KEY);
  const point =
    realm &&
    (await targets.evaluate<Point>(
      realm,
      `(${aim.toString()})(${element}, ${JSON.stringify(offset)}, ${key})`,
    ));
  if (!point) return false;
  const taken = await within(
    limitMs,
    main.page.mouse.click(point.x, point.y).then(() => true),
  );
  if (!taken) throw new Error(`the page did not take the click within ${seconds(limitMs)}`);
  // No reply means that the click has led to another document.
  return (await targets.evaluate<boolean>(realm, `globalThis[Symbol.for(${key})]()`)) !== true;
}
