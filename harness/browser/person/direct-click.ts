import { seconds } from '../../base/text.js';
import { within } from '../../base/waiting.js';
import { prepareClick, CLICK_GUARD_KEY, type Point } from '../in-page/prepare-click.js';
import { pageGlobal } from '../in-page/sources.js';
import type { BrowserSession } from '../session.js';

/**
 * Clicks a still, uncovered element of the main frame, given as an expression. Returns false if it clicked nothing.
 * Playwright's click handles the other cases, but first compiles 700 kB of script in the page.
 */
export async function directClick(
  session: BrowserSession,
  element: string,
  offset: Point,
  limitMs: number,
): Promise<boolean> {
  const { targets, main } = session;
  const realm = session.state.realm();
  const prepare = `(${prepareClick.toString()})(${element}, ${JSON.stringify(offset)}, ${JSON.stringify(CLICK_GUARD_KEY)})`;
  const point = realm && (await targets.evaluate<Point>(realm, prepare));
  if (!point) return false;
  const clicking = main.page.mouse.click(point.x, point.y).then(() => true);
  if (!(await within(limitMs, clicking)))
    throw new Error(`the page did not take the click within ${seconds(limitMs)}`);
  // No reply means that the click has led to another document.
  return (await targets.evaluate<boolean>(realm, `${pageGlobal(CLICK_GUARD_KEY)}()`)) !== true;
}
