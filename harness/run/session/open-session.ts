import { OutOfTimeError } from '../../base/deadline.js';
import { EnvironmentError } from '../../base/errors.js';
import { within } from '../../base/waiting.js';
import { browserError, BrowserSession, type SessionOptions } from '../../browser/session.js';
import { passwordError } from '../../browser/basic-auth.js';
import { Gateway } from '../../gateway/gateway.js';
import type { RequestPattern } from '../../suite/patterns/request-pattern.js';
import type { Attempt } from '../attempt/attempt.js';
import { storageStateOf } from '../site/storage-state.js';
import { PageTools } from './page-tools.js';
import type { PersonSession } from './person-session.js';

const PLAYWRIGHT_TRACE_MS = 60_000;
const CLOSING_MS = 12_000;
const SENDER_MS = 1000;

type Overrides = Partial<Pick<SessionOptions, 'state' | 'dryRun' | 'keepsReplies' | 'trace' | 'mayPass'>>;

/** A person's session. Their first step opens a fresh context at the scenario's start, or at `url`. */
export async function sessionOf(
  attempt: Attempt,
  person?: string,
  url = attempt.address(attempt.scenario.path),
  overrides: Overrides = {},
): Promise<PersonSession> {
  const known = attempt.sessions.get(person);
  if (known) return known;
  const opening = openBrowser(attempt, person, overrides);
  // This also closes a context that was still opening when the time ran out.
  attempt.atEnd(() =>
    within(
      CLOSING_MS,
      opening.then((opened) => opened.close()).catch(() => {}),
    ),
  );
  const browser = await attempt.deadline.wait(opening).catch((error: unknown) => {
    // No page of the site has been asked for yet. Playwright may wait for ever on a browser that dies as it starts.
    const isBrowsers = error instanceof OutOfTimeError && attempt.sessions.size === 0;
    throw isBrowsers ? browserError(`The browser gave no page within ${error.message}.`) : error;
  });
  if (browser.options.tracing) attempt.atEnd(() => keepPlaywrightTrace(attempt, browser));
  if (attempt.run.settings.blockWrites) {
    browser.watcher.log.beforeWrite = async (write) => {
      // A page that waits for a synchronous request can't answer.
      if (attempt.policy.countsWrites && !write.event().timer)
        await within(
          SENDER_MS,
          browser.settler.collectSends().catch(() => {}),
        );
    };
  }
  const tools = new PageTools(browser, attempt.policy);
  const session = { person, browser, tools, gateway: new Gateway(tools, browser.trace) };
  attempt.sessions.set(person, session);
  const loaded = await browser.goto(url);
  const { lockedPage } = browser.watcher.upstream;
  if (lockedPage) throw passwordError(lockedPage, attempt.lease);
  assertLoaded(url, loaded);
  return session;
}

async function openBrowser(
  attempt: Attempt,
  person: string | undefined,
  overrides: Overrides,
): Promise<BrowserSession> {
  const { run, suite, lease, recorder, deadline, changes, policy, faults } = attempt;
  const { blockWrites, allowHost = [], trace: tracing = false } = run.settings;
  // Only the user is signed in. Other people are new visitors.
  const state = overrides.state ?? (person === undefined ? storageStateOf(suite.site) : undefined);
  recorder.secrets.learnState(state);
  const { locale, timezoneId, viewport, selfSigned = false } = suite.site ?? {};
  const { holdsBack } = attempt.job;
  return BrowserSession.open(() => run.browser(), {
    dryRun: holdsBack && ((request) => holdsBack(request, attempt.trace.actor())),
    device: { locale, timezoneId, viewport },
    ownBrowser: person === undefined ? attempt.ownBrowser : undefined,
    tracing: tracing && person === undefined,
    trace: recorder.writer(person),
    deadline,
    changes,
    timeouts: suite.timeouts,
    rules: suite,
    patterns: patternsOf(attempt),
    site: lease.url,
    siteFolder: suite.site?.cwd,
    siteHeaders: lease.headers,
    password: lease.password,
    selfSigned,
    allowHosts: allowHost,
    mayPass: (write) => !blockWrites || holdsBack !== undefined || policy.mayPass(write, person),
    onEnvironmentError(fault) {
      faults.record(fault);
      deadline.abort(fault);
    },
    ...overrides,
    state,
  });
}

/** A single-page app may answer 404 and still work, so only 429 and 5xx count as a failed load. */
function assertLoaded(url: string, loaded: { status: number } | { error: string }): void {
  if ('status' in loaded && loaded.status < 500 && loaded.status !== 429) return;
  throw new EnvironmentError(
    'site-error',
    `The start page ${url} ${'status' in loaded ? `answered ${loaded.status}` : `did not load: ${loaded.error}`}.`,
    'status' in loaded && loaded.status === 429
      ? 'Use fewer `--workers`, or lift the rate limit for test traffic.'
      : "Open that address yourself, and read the site's log.",
  );
}

function patternsOf({ suite: { writes, gates }, scenario: { setup, steps } }: Attempt): RequestPattern[] {
  return [
    ...writes.ignore,
    ...writes.also,
    ...Object.values(gates).flatMap((gate) => [...gate.write, ...(gate.allow ?? [])]),
    ...[...setup, ...steps].flatMap((step) => [
      ...(Array.isArray(step.expect?.writes) ? step.expect.writes : []),
      ...(step.kind === 'fault' ? [step.fault.request] : step.kind === 'resend' ? [step.resend] : []),
    ]),
  ];
}

async function keepPlaywrightTrace(
  { recorder, attachments }: Attempt,
  { targets }: BrowserSession,
): Promise<void> {
  const { PLAYWRIGHT_TRACE_FILE, takePlaywrightTrace } =
    await import('../../browser/chromium/playwright-trace.js');
  recorder.secrets.learn(recorder.trace.events);
  // A browser that has died has no trace, and the record says why.
  const taking = takePlaywrightTrace(targets.context, recorder.secrets).catch(() => undefined);
  const zip = await within(PLAYWRIGHT_TRACE_MS, taking);
  if (zip) attachments.set(PLAYWRIGHT_TRACE_FILE, zip);
}
