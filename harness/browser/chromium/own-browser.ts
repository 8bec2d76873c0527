import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { firstLineOf, UserError } from '../../base/errors.js';
import { chromium, launchOptions, startBest } from './launch.js';

/** A browser for one session alone, which someone other than Stopline drives. */
export interface OwnBrowser {
  headed: boolean;
  /** Folders of unpacked extensions. */
  extensions?: string[];
  /** The port on loopback at which other programs can attach over CDP. */
  debugPort?: number;
  /** Closing it is the way to end the session, and no fault. */
  mayClose?: boolean;
  /** Text that the page adds to each result of one tool. */
  plant?: { tool: string; text: string } | undefined;
}

/** Gives elements `computedRole` and `computedName`, so that a click can be described before its target goes. */
const ROLES_IN_PAGE = '--enable-blink-features=ComputedAccessibilityInfo';

/**
 * Starts a browser with a throw-away profile, and returns its default context. Extensions run only there, and that is
 * where other CDP clients look for the page. The proxy covers the whole browser. Closing the context ends the browser.
 */
export async function launchOwnBrowser(
  { headed, extensions = [], debugPort }: OwnBrowser,
  { storageState, ...options }: BrowserContextOptions,
): Promise<BrowserContext> {
  const hasExtensions = extensions.length > 0;
  const args = [
    ROLES_IN_PAGE,
    ...(debugPort === undefined ? [] : [`--remote-debugging-port=${debugPort}`]),
    ...(hasExtensions ? ['--enable-unsafe-extension-debugging'] : []),
  ];
  const browser = await startBest({ headed, full: headed || hasExtensions }, async (file) => {
    const context = await chromium.launchPersistentContext('', {
      ...launchOptions(file, headed, { features: [], args }),
      ...options,
      // A person's page fills their window.
      viewport: options.viewport ?? (headed ? null : undefined),
      ignoreDefaultArgs: hasExtensions ? ['--disable-extensions'] : [],
    });
    return context.browser() as Browser;
  });
  const [context] = browser.contexts() as [BrowserContext];
  try {
    if (storageState) await context.setStorageState(storageState);
    for (const folder of extensions) await loadExtension(browser, folder);
    return context;
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** Chrome ignores `--load-extension`, so this goes over CDP. */
async function loadExtension(browser: Browser, path: string): Promise<void> {
  const cdp = await browser.newBrowserCDPSession();
  await cdp.send('Extensions.loadUnpacked', { path }).catch((error: unknown) => {
    throw new UserError(
      'usage',
      `The extension in ${path} did not load: ${firstLineOf(error).replace(/^.*loadUnpacked\): /, '')}`,
      'Give the folder of an unpacked extension, which holds its manifest.json.',
    );
  });
}
