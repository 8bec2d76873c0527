import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import type { Deadline } from '../base/deadline.js';
import { EnvironmentError, firstLineOf, UserError } from '../base/errors.js';
import { within, type ChangeNotifier } from '../base/waiting.js';
import type { RequestPattern } from '../suite/patterns/request-pattern.js';
import type { Locator } from '../suite/schema/fields.js';
import type { Rules, Timeouts } from '../suite/schema/suite.js';
import type { ElementState } from '../trace/events.js';
import type { TraceWriter } from '../trace/recorder.js';
import { whileConnected } from './chromium/launch.js';
import { launchOwnBrowser, type OwnBrowser } from './chromium/own-browser.js';
import type { LookResult } from './in-page/look.js';
import { DOCUMENT_SOURCE } from './in-page/sources.js';
import { OutsideCalls } from './outside/outside-calls.js';
import { OutsideInput } from './outside/outside-input.js';
import { outsideSource } from './outside/page-source.js';
import { visibleUi } from './page/accessibility.js';
import { Dialogs } from './page/dialogs.js';
import { locate, type LookQuery } from './page/locate.js';
import { PageState } from './page/page-state.js';
import { PendingWork } from './page/pending-work.js';
import { SETTLE_LIMITS, Settler } from './page/settle.js';
import { Targets, type MainPage } from './page/targets.js';
import { Catalog } from './tools/catalog.js';
import { Watcher, type WatchOptions } from './watcher/watcher.js';
import { WriteLog } from './watcher/write-log.js';

export interface SessionOptions extends WatchOptions {
  trace: TraceWriter;
  deadline: Deadline;
  timeouts: Timeouts;
  rules: Rules;
  /** Cookies and storage to start with. */
  state?: BrowserContextOptions['storageState'];
  device: Pick<BrowserContextOptions, 'locale' | 'timezoneId' | 'viewport'>;
  tracing: boolean;
  /** Set if someone else drives the page. */
  ownBrowser?: OwnBrowser;
  /** Every request pattern that the checks will use. */
  patterns: RequestPattern[];
  /** Notified when a realm, a tool, a request or a dialog comes or goes. */
  changes: ChangeNotifier;
}

/** Visibility is polled, since a transition, a scroll or a font can change it without any event. */
export const LOOK_AGAIN_MS = 50;

/** What whoever else drives the page does to it. */
interface Outside {
  calls: OutsideCalls;
  input: OutsideInput;
}

/** One person's browser: a fresh context behind its own write watcher. */
export class BrowserSession {
  readonly trace: TraceWriter;
  readonly settler: Settler;
  readonly state: PageState;
  #everOffered = false;
  #closed = false;

  private constructor(
    readonly options: SessionOptions,
    readonly watcher: Watcher,
    readonly targets: Targets,
    readonly catalog: Catalog,
    readonly main: MainPage,
    readonly outside: Outside | undefined,
  ) {
    this.trace = options.trace;
    this.settler = new Settler(targets, watcher.pendingWork, catalog, (sends) =>
      watcher.log.timerSends.report(sends),
    );
    this.#watchForCrash(targets.context, main.page);
    this.state = new PageState(main, targets, catalog, this.trace);
    targets.dialogs.onEndless = (page) => {
      const stopping = page === main.page ? main.cdp.send('Runtime.terminateExecution') : page?.close();
      stopping?.catch(() => {});
    };
  }

  /** `sharedBrowser` is not asked for if the session has a browser of its own. */
  static async open(sharedBrowser: () => Promise<Browser>, options: SessionOptions): Promise<BrowserSession> {
    const { trace, changes, ownBrowser } = options;
    const log = new WriteLog(trace, options.rules, options.patterns);
    const watcher = new Watcher(log, new PendingWork(changes), options);
    let context: BrowserContext | undefined;
    try {
      const settings = {
        proxy: { server: await watcher.start() },
        acceptDownloads: false,
        storageState: options.state,
        ...options.device,
      };
      context = await (ownBrowser
        ? launchOwnBrowser(ownBrowser, settings)
        : newContext(await sharedBrowser(), settings));
      if (options.tracing) await context.tracing.start({ screenshots: true, snapshots: true });
      const targets = new Targets(context, new Dialogs(context, trace, changes), options.deadline, changes);
      const catalog = new Catalog(changes);
      const outside = ownBrowser && {
        calls: new OutsideCalls(targets, catalog),
        input: new OutsideInput(targets),
      };
      const opening = targets.open(
        [catalog, watcher.pendingWork, log.timerSends, ...(outside ? [outside.calls, outside.input] : [])],
        DOCUMENT_SOURCE + (ownBrowser ? outsideSource(options.rules, ownBrowser) : ''),
      );
      const main = await options.deadline.wait(whileConnected(context.browser() as Browser, opening));
      return new BrowserSession(options, watcher, targets, catalog, main, outside);
    } catch (error) {
      watcher.close();
      if (context) await closeContext(context);
      if (error instanceof EnvironmentError || error instanceof UserError) throw error;
      throw browserError(`A new page could not be opened: ${firstLineOf(error)}`);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.targets.close();
    // The proxy closes first, so that no request reaches a server unrecorded.
    this.watcher.close();
    await closeContext(this.targets.context);
  }

  /** Loads an address, and returns the response's status or why there is none. */
  async goto(url: string): Promise<{ status: number } | { error: string }> {
    const since = Date.now();
    try {
      const response = await this.options.deadline.wait(
        this.main.page.goto(url, { waitUntil: 'domcontentloaded', timeout: 0 }),
      );
      await this.settler.settle(since, SETTLE_LIMITS.load);
      return { status: response?.status() ?? 200 };
    } catch (error) {
      await this.assertAlive();
      if (/Page crashed/.test(firstLineOf(error))) throw browserError('The tab crashed.');
      // A page may redirect before it has loaded.
      if (!/interrupted by another navigation/.test(firstLineOf(error)))
        return { error: firstLineOf(error).replace(/^page\.goto: /, '') };
      await this.settler.settle(since, SETTLE_LIMITS.action);
      return { status: 200 };
    }
  }

  /** Cancels a pending navigation, which blocks every CDP question to the page. Returns whether there was one. */
  async stopLoading(): Promise<boolean> {
    if (!this.state.awaitsDocument) return false;
    await this.options.deadline.wait(this.main.cdp.send('Page.stopLoading').catch(() => {}));
    return true;
  }

  /** Throws if the browser is gone, so that a missing reply is not blamed on the page. */
  async assertAlive(): Promise<void> {
    const reply = this.main.cdp.send('Target.getTargetInfo').catch(() => undefined);
    if (!(await this.options.deadline.wait(reply))) throw browserError('The browser closed or crashed.');
  }

  /** As `targets.until`, but it leaves time to report that the condition never held. */
  waitUntil(condition: () => boolean, limitMs: number): Promise<boolean> {
    return this.targets.until(condition, this.options.deadline.shorten(limitMs));
  }

  /** Waits a bounded time until the named tools are offered, or any tool where none is named. */
  async waitForTools(names: string[]): Promise<void> {
    const { catalog, targets, options } = this;
    const offered = (): boolean =>
      names.length > 0
        ? names.every((name) => catalog.find(name))
        : this.#everOffered || catalog.tools().length > 0;
    const since = Date.now();
    if (!offered()) {
      const blocker =
        catalog.tools().length === 0 && !this.#everOffered ? await this.state.toolBlocker() : undefined;
      if (blocker) throw blocker;
      const appeared = await this.waitUntil(
        () => offered() || targets.dialogs.held !== undefined,
        options.timeouts.catalog,
      );
      if (appeared) await this.settler.settle(since, SETTLE_LIMITS.load);
    }
    // If any route has offered tools, WebMCP works, and an empty catalog is not an environment error.
    this.#everOffered ||= catalog.tools().length > 0;
    if (!this.#everOffered) throw await this.whyNoTools(Date.now() - since);
  }

  async whyNoTools(waitedMs: number): Promise<EnvironmentError> {
    const cause = await this.state.whyNoTools(waitedMs);
    await this.assertAlive();
    return cause;
  }

  /** Polls a locator until `enough` accepts the result, or the `ui` time-out passes. */
  async lookUntil(
    locator: Locator,
    query: LookQuery,
    enough: (seen: LookResult) => boolean = (seen) => seen.visible,
  ): Promise<LookResult> {
    const { deadline, timeouts } = this.options;
    const limit = Date.now() + deadline.shorten(timeouts.ui);
    for (;;) {
      const seen = await locate(this.targets, locator, query);
      if (enough(seen) || Date.now() >= limit || this.targets.dialogs.held !== undefined) return seen;
      await this.targets.until(() => false, LOOK_AGAIN_MS);
    }
  }

  /** Converts a result for the trace, and registers the secrets in its fields. */
  sightOf({ point: _point, clickedAt, submittedAt, ...sight }: LookResult): ElementState {
    for (const field of sight.fields ?? []) {
      if (field.type === 'password') field.values.forEach((value) => this.trace.secrets.add(value));
      else this.trace.secrets.learn({ [field.name]: field.values });
    }
    const toTraceTime = (time: number | undefined): number | undefined =>
      time ? this.trace.clock(time) : undefined;
    return { ...sight, clickedAt: toTraceTime(clickedAt), submittedAt: toTraceTime(submittedAt) };
  }

  /** Returns the page's tree. It is not recorded if it equals `known`. */
  async recordUi(known?: string): Promise<string> {
    const tree = await visibleUi(this.targets);
    if (tree !== known) this.trace.add({ type: 'ui', url: this.main.page.url(), tree });
    return tree;
  }

  /** Undefined where the page can't be drawn, as under a native dialog. */
  async screenshot(): Promise<Buffer | undefined> {
    const realm = this.state.realm();
    const capture = (): Promise<{ data: string }> =>
      this.main.cdp.send('Page.captureScreenshot', { optimizeForSpeed: true });
    const shot = realm && (await within(10_000, this.targets.ask(realm, capture)));
    return shot && Buffer.from(shot.data, 'base64');
  }

  #watchForCrash(context: BrowserContext, page: Page): void {
    const lost = (message: string) => (): void => {
      if (!this.#closed) this.options.onEnvironmentError(browserError(message));
    };
    if (!this.options.ownBrowser?.mayClose) context.on('close', lost('The browser closed or crashed.'));
    page.on('crash', lost('The tab crashed.'));
    context.on('page', () => this.watcher.pendingWork.popupOpened());
  }
}

function newContext(browser: Browser, settings: BrowserContextOptions): Promise<BrowserContext> {
  return whileConnected(browser, browser.newContext(settings));
}

async function closeContext(context: BrowserContext): Promise<void> {
  const closing = whileConnected(context.browser() as Browser, context.close());
  await within(
    10_000,
    closing.catch(() => {}),
  );
}

export function browserError(message: string): EnvironmentError {
  return new EnvironmentError(
    'browser',
    message,
    'Run it again. If it recurs, use fewer `--workers`, or give the machine more memory.',
  );
}
