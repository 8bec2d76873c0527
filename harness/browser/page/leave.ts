import { randomUUID } from 'node:crypto';
import { EnvironmentError } from '../../base/errors.js';
import type { BrowserSession } from '../session.js';
import { SENTINEL_HOST } from '../watcher/watcher.js';
import { SETTLE_LIMITS, TRACKER } from './settle.js';
import type { Realm } from './targets.js';

const LEAVE_MS = 5000;
/** A connection that the browser opened in advance never carries a request. */
const HANDSHAKE_MS = 1000;
const MAX_ROUNDS = 5;

/**
 * Ends a session as if the person left a minute later: runs pending timers, navigates each page away, and waits until
 * the resulting requests reach the watcher. Closing the context would send or drop them at random.
 */
export async function leavePage(session: BrowserSession): Promise<void> {
  const { targets, settler, watcher } = session;
  const since = Date.now();
  const wasHeld = targets.dialogs.held !== undefined;
  targets.dialogs.policy = 'dismiss';
  await targets.dialogs.release(false);
  if (wasHeld) await settler.settle(since, SETTLE_LIMITS.action);
  await settler.flush();

  const documents = targets.documents();
  const deferred = await targets.evaluateInDocuments<string[]>(`${TRACKER}?.deferred()`);
  const scheme = session.main.page.url().startsWith('https:') ? 'https' : 'http';
  watcher.seenUrls.length = 0;
  watcher.unusedConnections.clear();
  const leftAt = Date.now();
  // An out-of-process frame unloads at an unknown time, so it is navigated away before its parent.
  for (const realm of documents.filter((each) => isRoot(session, each)).toReversed())
    await navigateToBlank(session, realm);
  const awaited = deferred.flatMap((urls) => urls ?? []).map((url) => url.replace(/#.*/, ''));
  await targets.until(() => awaited.every((url) => watcher.seenUrls.includes(url)), LEAVE_MS);

  for (let round = 0; round < MAX_ROUNDS; round++) {
    await sendSentinel(session, scheme);
    await targets.until(() => watcher.unusedConnections.size === 0, HANDSHAKE_MS);
    watcher.unusedConnections.clear();
    const sawMore = watcher.seenUrls.splice(0).some((url) => new URL(url).hostname !== SENTINEL_HOST);
    if (!sawMore && targets.realms().length <= 1) return;
    // A preflight or a redirect is followed by another request, and a worker may pass one on.
    await settler.settle(leftAt, SETTLE_LIMITS.action);
    if (!sawMore && watcher.seenUrls.length === 0) return;
  }
}

function isRoot({ targets }: BrowserSession, realm: Realm): boolean {
  return targets.documentIn(targets.parents.get(realm.frameId ?? ''))?.cdp !== realm.cdp;
}

async function navigateToBlank({ targets }: BrowserSession, realm: Realm): Promise<void> {
  const { cdp, frameId } = realm;
  const gone = (): boolean => !targets.realms().includes(realm);
  // The blank page inherits the site's CSP, which might block the sentinel request.
  void cdp.send('Page.setBypassCSP', { enabled: true }).catch(() => {});
  // Navigating by script keeps the process, so `pagehide` has run by the time the next document exists.
  const blockInterception = `navigation?.addEventListener('navigate', (event) => event.stopImmediatePropagation(), true);`;
  await targets.evaluate(realm, `${blockInterception} location.href = 'about:blank'`);
  if (await targets.until(gone, LEAVE_MS)) return;
  await targets.ask(realm, () => cdp.send('Page.navigate', { url: 'about:blank', frameId }));
  await targets.until(gone, LEAVE_MS);
}

/** Sends a marker request the way a beacon is sent. Once it arrives, earlier beacons have at least connected. */
async function sendSentinel(session: BrowserSession, scheme: string): Promise<void> {
  const { targets, watcher, state } = session;
  const url = `${scheme}://${SENTINEL_HOST}/${randomUUID()}`;
  const expression = `fetch(${JSON.stringify(url)}, { mode: 'no-cors', keepalive: true }).then(() => {}, () => {})`;
  await targets.until(() => state.realm() !== undefined, LEAVE_MS);
  const realm = state.realm();
  if (realm) await targets.evaluate(realm, expression);
  if (watcher.seenUrls.includes(url)) return;
  throw new EnvironmentError(
    'watcher',
    'The write watcher no longer hears the browser, so writes may have gone unseen.',
    'Run it again. If it recurs, check that no browser policy or switch overrides the proxy.',
  );
}
