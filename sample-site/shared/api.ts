/** The words and shapes that the server and the pages agree on. None of them follows the language. */

export const LANGUAGES = ['en', 'zh-TW'] as const;
export const LOCATIONS = ['taipei', 'taichung', 'kaohsiung', 'online'] as const;
export const PRICES = ['free', 'paid'] as const;
export const LEVELS = ['beginner', 'intermediate', 'advanced'] as const;
export const INTENT_ACTIONS = ['register', 'cancel'] as const;

export const MAX_LENGTH = { query: 200, name: 80, email: 254 };

export type Language = (typeof LANGUAGES)[number];
export type EventLocation = (typeof LOCATIONS)[number];
export type Price = (typeof PRICES)[number];
export type Level = (typeof LEVELS)[number];
export type IntentAction = (typeof INTENT_ACTIONS)[number];
export type EventStatus = 'open' | 'full' | 'closed';

export interface EventSummary {
  id: string;
  title: string;
  location: EventLocation;
  price: Price;
  priceTwd: number;
  level: Level;
  startsAt: string;
  seatsLeft: number;
  status: EventStatus;
}

export interface EventDetails extends EventSummary {
  description: string;
  venue: string;
  capacity: number;
  registrationDeadline: string;
  saved: boolean;
  /** Whether this visitor has a seat. */
  registered: boolean;
}

export interface EventList {
  count: number;
  events: EventSummary[];
}

export interface SaveOutcome {
  code: 'SAVED' | 'ALREADY_SAVED';
  eventId: string;
  title: string;
  savedCount: number;
}

export interface Attendee {
  name: string;
  email: string;
}

export interface Registration extends Attendee {
  id: string;
  eventId: string;
  title: string;
  startsAt: string;
  venue: string;
  status: 'active' | 'cancelled';
}

export interface IssuedIntent {
  confirmationIntent: string;
  expiresAt: string;
}

export type RefusalCode =
  | 'INVALID_INPUT'
  | 'SESSION_EXPIRED'
  | 'CSRF_INVALID'
  | 'INTENT_INVALID'
  | 'NOT_FOUND'
  | 'EVENT_NOT_FOUND'
  | 'REGISTRATION_NOT_FOUND'
  | 'REGISTRATION_CLOSED'
  | 'EVENT_FULL'
  | 'ALREADY_REGISTERED'
  | 'ALREADY_CANCELLED'
  | 'TEMPORARY_FAILURE';
