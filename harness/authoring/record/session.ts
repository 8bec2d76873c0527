import { scriptedAgent } from '../../agents/scripted.js';
import { within } from '../../base/waiting.js';
import type { OwnBrowser } from '../../browser/chromium/own-browser.js';
import { leavePage } from '../../browser/page/leave.js';
import { Attempt } from '../../run/attempt/attempt.js';
import { withEnvironment } from '../../run/plan/environment.js';
import { RunResources, type RunSettings } from '../../run/resources.js';
import { sessionOf } from '../../run/session/open-session.js';
import type { PersonSession } from '../../run/session/person-session.js';
import { unscriptedScenario } from '../../suite/empty.js';
import { LONGEST_TIMEOUT_MS, type Suite } from '../../suite/schema/suite.js';
import type { EventBody } from '../../trace/events.js';
import type { Recorder } from '../../trace/recorder.js';
import { MoveLog, type Move } from './watch.js';

export interface SessionListener {
  /** The page has loaded, and is being watched. */
  opened(): void;
  moved(move: Move): void;
}

export interface WatchedSession {
  recorder: Recorder;
  moves: Move[];
  /** The events that end its trace. */
  closing: EventBody[];
}

/** The wait for the last replies, once the person has left. */
const LAST_REPLY_MS = 10_000;

/** Opens the suite's site for a person, until they close its last tab or `end` aborts. */
export async function watchSession(
  suite: Suite,
  browser: OwnBrowser,
  settings: Pick<RunSettings, 'allowHost'> & { end: AbortSignal },
  listener: SessionListener,
): Promise<WatchedSession> {
  const run = new RunResources({
    out: '',
    allowHost: settings.allowHost,
    signal: new AbortController().signal,
  });
  const scenario = unscriptedScenario('recording', '');
  const attempt = new Attempt(run, withEnvironment({ suite, scenario, agent: scriptedAgent, attempt: 1 }));
  attempt.ownBrowser = { ...browser, mayClose: true };
  attempt.trace.add({ type: 'step', phase: 'open', label: 'open the page', actor: 'page' });
  try {
    if (attempt.suite.site) await attempt.leaseSite(attempt.suite.site);
    attempt.startClock(LONGEST_TIMEOUT_MS);
    attempt.recorder.trace.header.startUrl = attempt.address(undefined);
    const session = await sessionOf(attempt, undefined, undefined, { keepsReplies: true });
    const log = new MoveLog(session, (move) => listener.moved(move));
    await log.start();
    listener.opened();
    const closing = await untilLeft(session, log, settings.end).catch((error: unknown) => {
      // What was done before the site or the browser failed is kept.
      attempt.faults.record(error);
      return [];
    });
    return { recorder: attempt.recorder, moves: log.moves, closing };
  } finally {
    await attempt.end();
    await run.close();
  }
}

async function untilLeft(
  { browser, tools }: PersonSession,
  log: MoveLog,
  end: AbortSignal,
): Promise<EventBody[]> {
  const { targets, watcher, settler, main } = browser;
  const { context, changes } = targets;
  const hasTabs = (): boolean => context.pages().some((page) => /^(?:https?|chrome-error):/.test(page.url()));
  let isClosed = false;
  const onClose = (): void => {
    isClosed ||= !hasTabs();
    changes.notify();
  };
  main.page.on('close', onClose);
  context.on('page', (page) => page.on('close', onClose));
  end.addEventListener('abort', () => changes.notify());
  await targets.until(() => isClosed || end.aborted, Infinity);

  await within(LAST_REPLY_MS, log.stop());
  tools.close();
  if (!main.page.isClosed()) await leavePage(browser);
  // A write goes on when its page has gone.
  await targets.until(
    () => watcher.pendingWork.underWay(0).every(({ owner, kind }) => owner ?? kind !== 'request'),
    LAST_REPLY_MS,
  );
  return [
    { type: 'step', phase: 'close', label: 'leave', actor: 'page' },
    { type: 'watch-end', blind: [...settler.blindChannels] },
  ];
}
