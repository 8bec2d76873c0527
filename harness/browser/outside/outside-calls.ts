import { parseJson } from '../../base/json.js';
import type { Cdp } from '../chromium/cdp.js';
import { RELEASE_KEY } from './in-page/hold-calls.js';
import { pageGlobal } from '../in-page/sources.js';
import type { SessionListener, Targets } from '../page/targets.js';
import type { Catalog, CatalogEntry, Invocation } from '../tools/catalog.js';

/** A call that someone else has sent to the page: an extension, another CDP client, or a script. */
export interface OutsideCall {
  entry: CatalogEntry;
  input: unknown;
  /** False if the tool has begun already, as a form has. */
  isHeld: boolean;
  /** Lets the tool run. */
  start(): Invocation;
  /** Makes a held call fail without running its tool. */
  refuse(reason: string): void;
}

/** Notices the calls that Stopline did not make, and releases the calls that `installCallHold` holds. */
export class OutsideCalls implements SessionListener {
  /** Must start or refuse the call. While this is unset, calls just run. */
  onCall: ((call: OutsideCall) => void) | undefined;

  constructor(
    readonly targets: Targets,
    readonly catalog: Catalog,
  ) {}

  attach(cdp: Cdp): Promise<void> {
    cdp.on('WebMCP.toolInvoked', ({ frameId, toolName = '', toolId, invocationId, input }) => {
      const entry = this.catalog.entryAt(frameId, toolName, toolId);
      const release = (...refusal: string[]): void => {
        const expression = `${pageGlobal(RELEASE_KEY)}(...${JSON.stringify([toolName, ...refusal])})`;
        const contextId = this.targets.documentIn(frameId)?.contextId;
        // The tool may block its page, or leave it.
        cdp.send('Runtime.evaluate', { expression, contextId }).catch(() => {});
      };
      void this.catalog.isOwn(invocationId).then((isOwn) => {
        if (isOwn || !entry || !this.onCall) return release();
        // A tool that calls another would wait for ever if that one were held until the first has ended.
        const isHeld = entry.tool.kind === 'imperative' && !this.catalog.isBusy;
        if (!isHeld) release();
        const start = (): Invocation => {
          if (isHeld) release();
          return this.catalog.follow(entry, Promise.resolve({ invocationId }));
        };
        this.onCall({ entry, input: parseJson(input) ?? input, isHeld, start, refuse: release });
      });
    });
    return Promise.resolve();
  }

  detach(): void {}
}
