import type { Request } from 'express';
import type { Attendee, EventLocation, IntentAction, Language, Level, Registration } from '../shared/api.js';
import type { Clock } from './clock.js';
import { seedEvents } from './seed-events.js';

export type Translated = Record<Language, string>;

export interface StoredEvent {
  id: string;
  title: Translated;
  description: Translated;
  venue: Translated;
  location: EventLocation;
  priceTwd: number;
  level: Level;
  capacity: number;
  seatsLeft: number;
  startsAt: number;
  deadline: number;
}

export interface Session {
  id: string;
  csrfToken: string;
  expiresAt: number;
  savedEventIds: string[];
}

export interface Intent {
  sessionId: string;
  action: IntentAction;
  targetId: string;
  expiresAt: number;
}

export interface StoredRegistration extends Attendee {
  id: string;
  sessionId: string;
  eventId: string;
  status: Registration['status'];
}

/** All that the server knows. It lives in memory; a real site keeps it in a database. */
export interface SiteState {
  clock: Clock;
  events: StoredEvent[];
  sessions: Map<string, Session>;
  intents: Map<string, Intent>;
  registrations: StoredRegistration[];
}

export type StateOf = (request: Request) => SiteState;

export function createState(clock: Clock): SiteState {
  return {
    clock,
    events: seedEvents(clock.now()),
    sessions: new Map(),
    intents: new Map(),
    registrations: [],
  };
}
