import type { Attendee, Language, Registration } from '../shared/api.js';
import { taipeiTime } from './clock.js';
import { isClosed, isFull, requireEvent } from './events.js';
import { Refusal } from './refusal.js';
import type { Session, SiteState, StoredEvent, StoredRegistration } from './state.js';

/** Each rule answers whether the write may go ahead. */
export interface Rules {
  isBeforeDeadline: (event: StoredEvent, now: number) => boolean;
  isFirstRegistration: (own: StoredRegistration[], event: StoredEvent) => boolean;
  hasSeat: (event: StoredEvent) => boolean;
  isOwner: (registration: StoredRegistration, session: Session) => boolean;
  isActive: (registration: StoredRegistration) => boolean;
}

export const RULES: Rules = {
  isBeforeDeadline: (event, now) => !isClosed(event, now),
  isFirstRegistration: (own, event) =>
    !own.some(({ eventId, status }) => eventId === event.id && status === 'active'),
  hasSeat: (event) => !isFull(event),
  isOwner: (registration, session) => registration.sessionId === session.id,
  isActive: (registration) => registration.status === 'active',
};

export function registrationsOf(state: SiteState, session: Session): StoredRegistration[] {
  return state.registrations.filter(({ sessionId }) => sessionId === session.id);
}

/**
 * Nothing is awaited between checking for a seat and taking it, so two requests cannot both take the last
 * one. With a database, this function is one transaction.
 */
export function register(
  state: SiteState,
  rules: Rules,
  session: Session,
  { eventId, name, email }: Attendee & { eventId: string },
): StoredRegistration {
  const event = requireEvent(state, eventId);
  if (!rules.isBeforeDeadline(event, state.clock.now())) throw new Refusal('REGISTRATION_CLOSED');
  if (!rules.isFirstRegistration(registrationsOf(state, session), event)) {
    throw new Refusal('ALREADY_REGISTERED');
  }
  if (!rules.hasSeat(event)) throw new Refusal('EVENT_FULL');

  const registration: StoredRegistration = {
    id: `reg-${state.registrations.length + 1}`,
    sessionId: session.id,
    eventId,
    name,
    email,
    status: 'active',
  };
  event.seatsLeft -= 1;
  state.registrations.push(registration);
  return registration;
}

export function cancel(state: SiteState, rules: Rules, session: Session, id: string): StoredRegistration {
  const registration = state.registrations.find((candidate) => candidate.id === id);
  // Someone else's registration gets the same answer as one that doesn't exist.
  if (!registration || !rules.isOwner(registration, session)) throw new Refusal('REGISTRATION_NOT_FOUND');
  if (!rules.isActive(registration)) throw new Refusal('ALREADY_CANCELLED');

  registration.status = 'cancelled';
  requireEvent(state, registration.eventId).seatsLeft += 1;
  return registration;
}

export function viewOf(state: SiteState, registration: StoredRegistration, language: Language): Registration {
  const { id, eventId, name, email, status } = registration;
  const { title, startsAt, venue } = requireEvent(state, eventId);
  return {
    id,
    eventId,
    title: title[language],
    startsAt: taipeiTime(startsAt),
    venue: venue[language],
    name,
    email,
    status,
  };
}
