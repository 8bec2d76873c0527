import type { RequestHandler } from 'express';
import { saveEvent, searchEvents } from './events.js';
import { spendIntent } from './intents.js';
import { RULES, type Rules } from './registrations.js';
import { requireCsrfToken, requireSession } from './sessions.js';

/** What the app is built from. The routes call these and never ask which version they were given. */
export interface Parts extends Rules {
  requireSession: typeof requireSession;
  requireCsrfToken: typeof requireCsrfToken;
  spendIntent: typeof spendIntent;
  searchEvents: typeof searchEvents;
  saveEvent: typeof saveEvent;
  /** Runs before every route. */
  middleware: RequestHandler[];
  /** The modules that each page loads, in order. */
  scripts: string[];
}

export const STANDARD_PARTS: Parts = {
  ...RULES,
  requireSession,
  requireCsrfToken,
  spendIntent,
  searchEvents,
  saveEvent,
  middleware: [],
  scripts: ['/assets/main.js'],
};
