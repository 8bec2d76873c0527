import type { BrowserSession } from '../../browser/session.js';
import type { Gateway } from '../../gateway/gateway.js';
import type { PageTools } from './page-tools.js';

/** One person's part of an attempt: a browser context of their own, and the way to its page's tools. */
export interface PersonSession {
  /** Undefined for the user. */
  person: string | undefined;
  browser: BrowserSession;
  tools: PageTools;
  gateway: Gateway;
}
