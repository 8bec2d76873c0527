import { format } from 'node:util';
import { firstLineOf, type EnvironmentError } from '../../base/errors.js';
import { clip } from '../../base/text.js';
import type { TraceWriter } from '../../trace/recorder.js';
import type { Catalog } from '../tools/catalog.js';
import {
  findToolBlocker,
  PAGE_FACTS,
  whyNoTools,
  type PageError,
  type PageFacts,
} from '../tools/empty-catalog.js';
import { scriptForOlderApi } from '../tools/older-api.js';
import type { MainPage, Realm, Targets } from './targets.js';

/** Of each kind, in one call or outside all calls. */
const MAX_PAGE_ERRORS = 20;
const CONSOLE_LEVELS: Record<string, 'error' | 'warning'> = {
  error: 'error',
  assert: 'error',
  warning: 'warning',
};

/** Follows how the first page's documents load and fail, and can say why one offers no tool. */
export class PageState {
  /** Whether the main frame waits for a server to answer with its next document. */
  awaitsDocument = false;
  /** Whether the current document was served with 404 or 410. */
  isNotFound = false;
  /** The errors of the current document. */
  #errors: PageError[] = [];
  #headers: Record<string, string> = {};

  constructor(
    readonly main: MainPage,
    readonly targets: Targets,
    readonly catalog: Catalog,
    trace: TraceWriter,
  ) {
    this.#followLoading();
    this.#followErrors(trace);
    main.page.on('framenavigated', (frame) => {
      if (frame === main.page.mainFrame() && frame.url() !== 'about:blank')
        trace.add({ type: 'navigation', url: frame.url() });
    });
  }

  realm(): Realm | undefined {
    return this.targets.documentIn(this.main.frameId);
  }

  async toolBlocker(): Promise<EnvironmentError | undefined> {
    return findToolBlocker(await this.#facts(), this.#headers);
  }

  async whyNoTools(waitedMs: number): Promise<EnvironmentError> {
    const facts = { ...(await this.#facts()), olderApi: await scriptForOlderApi(this.targets, this.realm()) };
    return findToolBlocker(facts, this.#headers) ?? whyNoTools(facts, this.#errors, waitedMs);
  }

  async #facts(): Promise<PageFacts> {
    const realm = this.realm();
    const facts = realm && (await this.targets.evaluate<PageFacts>(realm, PAGE_FACTS));
    const assumed = { secure: true, hasApi: true, allowed: true, originKeyed: true };
    const known = facts ?? { url: this.main.page.url(), ...assumed };
    return this.catalog.supported ? known : { ...known, hasApi: false };
  }

  #followLoading(): void {
    const { cdp, frameId } = this.main;
    const note = (id: string, awaits: boolean): void => {
      if (id === frameId) this.awaitsDocument = awaits;
    };
    cdp.on('Page.frameStartedNavigating', (event) => {
      if (!/sameDocument/i.test(event.navigationType)) note(event.frameId, true);
    });
    cdp.on('Page.frameNavigated', ({ frame }) => note(frame.id, false));
    cdp.on('Page.frameStoppedLoading', (event) => note(event.frameId, false));
    cdp.on('Network.responseReceived', ({ type, response: { url, status, headers }, ...event }) => {
      const isDocument = type === 'Document' && event.frameId === frameId;
      if (isDocument) [this.#headers, this.#errors] = [inLowerCase(headers), []];
      if (isDocument) this.isNotFound = status === 404 || status === 410;
      if ((isDocument || type === 'Script') && status >= 400)
        this.#errors.push({ message: `${url} answered ${status}.`, status });
    });
  }

  #followErrors(trace: TraceWriter): void {
    const counts = new Map<string, number>();
    const hasRoomFor = (kind: string): boolean => {
      const key = `${kind} ${trace.openCall() ?? `after ${trace.lastCall()}`}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return (counts.get(key) ?? 0) <= MAX_PAGE_ERRORS;
    };
    this.targets.context.on('console', (entry) => {
      const [level, call] = [CONSOLE_LEVELS[entry.type()], trace.openCall()];
      if (!level || (call === undefined && trace.actor() !== 'person') || !hasRoomFor(level)) return;
      // The browser's own line does not say which resource.
      const address = entry.text().startsWith('Failed to load resource') ? ` ${entry.location().url}` : '';
      const text =
        /%[csdifoO]/.test(entry.text()) && entry.args().length > 1
          ? format(...entry.args().map(String))
          : entry.text();
      trace.add({
        type: 'console',
        level,
        message: clip(text.replace(/\n\s+at .*/gs, '') + address, 2000),
        call,
      });
    });
    this.targets.context.on('weberror', (thrown) => {
      const error: unknown = thrown.error();
      const message = clip(
        error instanceof Error && error.name ? `${error.name}: ${error.message}` : firstLineOf(error),
        2000,
      );
      if (!hasRoomFor('thrown')) return;
      this.#errors.push({ message });
      trace.add({ type: 'page-error', message, call: trace.openCall() });
    });
  }
}

function inLowerCase(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}
