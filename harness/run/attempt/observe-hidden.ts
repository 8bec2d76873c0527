import { distinct } from '../../base/group.js';
import { locate } from '../../browser/page/locate.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import { LOOK_AGAIN_MS, type BrowserSession } from '../../browser/session.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import type { Locator } from '../../suite/schema/fields.js';
import type { EventBody } from '../../trace/events.js';

type HiddenObservation = Extract<EventBody, { of: 'hidden' }>;

/**
 * Waits until none of the locators has a match that the page draws. What is not there yet looks the same as what has
 * gone, so the page must come to rest, and two looks in a row must agree.
 */
export async function observeHidden(
  browser: BrowserSession,
  locators: Locator[],
  since: number,
  patient: boolean,
): Promise<HiddenObservation[]> {
  if (locators.length === 0) return [];
  const { targets, settler, options } = browser;
  const lookAtAll = (): Promise<HiddenObservation[]> =>
    Promise.all(locators.map((locator) => lookFor(browser, locator, since)));
  const allGone = (seen: HiddenObservation[]): boolean =>
    seen.every(({ sight, obstacle }) => !sight.visible && obstacle === undefined);
  if (!patient) return lookAtAll();

  const limit = Date.now() + options.deadline.shorten(options.timeouts.ui);
  for (;;) {
    let seen = await lookAtAll();
    if (allGone(seen) || Date.now() >= limit) {
      await settler.settle(since, SETTLE_LIMITS.state);
      seen = await lookAtAll();
      if (allGone(seen) || Date.now() >= limit) return seen;
    }
    if (targets.dialogs.held !== undefined) return seen;
    await targets.until(() => false, LOOK_AGAIN_MS);
  }
}

async function lookFor(browser: BrowserSession, locator: Locator, since: number): Promise<HiddenObservation> {
  const { targets, watcher } = browser;
  const documents = targets.documents();
  const sight = browser.sightOf(await locate(targets, locator, { purpose: 'drawn' }));
  // A document that answers now was there throughout the look.
  const states = await Promise.all(
    documents.map((realm) => targets.evaluate<string>(realm, 'document.readyState')),
  );
  const abandoned = watcher.pendingWork.abandonedWork().filter(({ startedAt }) => startedAt >= since);
  return {
    type: 'observation',
    of: 'hidden',
    locator: describeLocator(locator),
    sight,
    obstacle: sight.visible ? undefined : obstacleIn(browser, states),
    pending: abandoned.length > 0 ? distinct(abandoned.map(({ label }) => label)) : undefined,
  };
}

function obstacleIn(
  { targets, state, main }: BrowserSession,
  states: (string | undefined)[],
): string | undefined {
  if (targets.dialogs.held !== undefined) return 'a native dialog stands in front of the page';
  if (main.page.url().startsWith('chrome-error:')) return 'the page did not load';
  if (state.awaitsDocument || states.includes('loading')) return 'the page is still loading';
  return states.length === 0 || states.includes(undefined) ? 'the page did not answer' : undefined;
}
