import { createRequire } from 'node:module';
import type * as Playwright from 'playwright-core';
import type { Browser, LaunchOptions } from 'playwright-core';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { unlessAborted, within } from '../../base/waiting.js';
import { keyFingerprint } from '../watcher/certificate.js';
import { BROWSER_SETTING, browserCandidates, isShell } from './find.js';
import { WITHOUT_UNUSED_FEATURES } from './unused-features.js';

// `import` would first scan megabytes of CommonJS for export names.
export const { chromium } = createRequire(import.meta.url)('playwright-core') as typeof Playwright;

/** The setting for more command-line switches, separated by spaces. */
const ARGS_SETTING = 'STOPLINE_BROWSER_ARGS';
export const INSTALL_COMMAND = 'npx playwright-core install --with-deps chromium-headless-shell';

const START_MS = 60_000;
const CLOSE_MS = 10_000;

const ENABLE = '--enable-features=';
// Chromium reads only the last `--enable-features`, so Playwright's own are repeated here.
const FEATURES = ['WebMCP', 'CDPScreenshotNewSurface', 'SkipListAccountsWithoutGaiaCookies'];

/** These make attempts faster without changing what a page can do. Contexts still never share a process. */
const SPEED_UPS = {
  // A new document keeps its frame's compositor, and requests cross one process less.
  features: ['RenderDocument:level/crashed-frame', 'NetworkServiceInProcess2'],
  // A context's blank first page and its site share a renderer, which starts at the size of the viewport.
  args: ['--renderer-process-limit=1', '--window-size=1280,720'],
};

interface BrowserNeeds {
  /** Even the only browser must prove that it has WebMCP. */
  verify?: boolean;
  headed?: boolean;
  /** It must be more than a headless shell. */
  full?: boolean;
}

/** The programs that have shown WebMCP. */
const verified = new Set<string>();

/** Starts the best browser on this machine. */
export function launchBrowser(needs: BrowserNeeds = {}): Promise<Browser> {
  return startBest(needs, (file) => chromium.launch(launchOptions(file, needs.headed, SPEED_UPS)));
}

/** Tries `start` on each browser of this machine, until one has WebMCP. */
export async function startBest(
  { verify = false, headed = false, full = headed }: BrowserNeeds,
  start: (executablePath: string) => Promise<Browser>,
): Promise<Browser> {
  const candidates = browserCandidates().filter((file) => !full || !isShell(file));
  if (full) assertHasFullBrowser(candidates, headed);
  const failures: string[] = [];
  for (const file of candidates) {
    let browser: Browser | undefined;
    try {
      browser = await start(file);
      // With one candidate the test is skipped: a missing API is better diagnosed on the site's page.
      if (!verify && (candidates.length === 1 || verified.has(file))) return browser;
      if (await within(START_MS, whileConnected(browser, hasWebMcp(browser)))) {
        verified.add(file);
        return browser;
      }
      failures.push(`${file} (${browser.version()}) has no WebMCP`);
    } catch (error) {
      failures.push(`${file} did not start: ${firstLineOf(error)}`);
    }
    if (browser) await closeBrowser(browser);
  }
  throw new EnvironmentError(
    'browser',
    `No Chromium with WebMCP was found${failures.length > 0 ? `: ${failures.join('; ')}` : ''}.`,
    `Run \`npx stopline doctor --install\` or \`${INSTALL_COMMAND}\`, or set ${BROWSER_SETTING} to the path of a current Chromium or Chrome.`,
  );
}

/** A call that is in flight when the browser dies may never settle. This rejects at that moment. */
export async function whileConnected<T>(browser: Browser, work: Promise<T>): Promise<T> {
  const death = new AbortController();
  const onGone = (): void => death.abort(new Error('The browser has been closed.'));
  browser.on('disconnected', onGone);
  if (!browser.isConnected()) onGone();
  try {
    return await unlessAborted(death.signal, work);
  } finally {
    browser.off('disconnected', onGone);
  }
}

/** Playwright kills what is left of it when this process exits. */
export async function closeBrowser(browser: Browser): Promise<void> {
  await within(
    CLOSE_MS,
    browser.close().catch(() => {}),
  );
}

function assertHasFullBrowser(candidates: string[], headed: boolean): void {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (headed && process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY)
    throw new EnvironmentError(
      'browser',
      '`--headed` needs a screen, as `record` does, and DISPLAY is not set.',
      'Use `xvfb-run`. Or do without a window: leave `--headed` out, or give `record` the flag `--headless`.',
    );
  if (candidates.length === 0)
    throw new EnvironmentError(
      'browser',
      `This needs a full Chromium or Chrome, since a headless shell has no ${headed ? 'window' : 'extensions'}.`,
      `Run \`npx playwright-core install chromium\`, or set ${BROWSER_SETTING} to the path of one.`,
    );
}

export function launchOptions(
  executablePath: string,
  headed: boolean | undefined,
  added: { features: string[]; args: string[] },
): LaunchOptions {
  const extra = (process.env[ARGS_SETTING] ?? '').split(/\s+/).filter(Boolean);
  const features = extra.filter((arg) => arg.startsWith(ENABLE)).map((arg) => arg.slice(ENABLE.length));
  return {
    executablePath,
    timeout: START_MS,
    headless: !headed,
    // The run handles signals itself, so that finished records are kept.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    args: [
      ...added.args,
      ...(isShell(executablePath) || headed ? [] : [WITHOUT_UNUSED_FEATURES]),
      ...extra.filter((arg) => !arg.startsWith(ENABLE)),
      ENABLE + [...FEATURES, ...added.features, ...features].join(','),
      `--ignore-certificate-errors-spki-list=${keyFingerprint()}`,
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    ],
  };
}

async function hasWebMcp(browser: Browser): Promise<boolean> {
  const page = await browser.newPage();
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('http://localhost/');
  const found = await page.evaluate(() => 'modelContext' in document);
  await page.close();
  return found;
}
