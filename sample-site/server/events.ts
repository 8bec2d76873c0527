import type {
  EventDetails,
  EventList,
  EventLocation,
  EventStatus,
  EventSummary,
  Language,
  Level,
  Price,
} from '../shared/api.js';
import { LABELS } from '../shared/labels.js';
import { taipeiTime } from './clock.js';
import { Refusal } from './refusal.js';
import type { Session, SiteState, StoredEvent } from './state.js';

export interface Filters {
  query?: string;
  location?: EventLocation;
  price?: Price;
  level?: Level;
}

export interface Viewer {
  language: Language;
  now: number;
}

export function requireEvent(state: SiteState, id: string): StoredEvent {
  const event = state.events.find((candidate) => candidate.id === id);
  if (!event) throw new Refusal('EVENT_NOT_FOUND');
  return event;
}

export function searchEvents(events: StoredEvent[], filters: Filters): StoredEvent[] {
  return events
    .filter(
      (event) =>
        (!filters.location || event.location === filters.location) &&
        (!filters.price || priceOf(event) === filters.price) &&
        (!filters.level || event.level === filters.level) &&
        (!filters.query || mentions(event, filters.query)),
    )
    .toSorted((a, b) => a.startsAt - b.startsAt);
}

/** Answers whether the event was added. Saving twice saves once. */
export function saveEvent(session: Session, eventId: string): boolean {
  if (session.savedEventIds.includes(eventId)) return false;
  session.savedEventIds.push(eventId);
  return true;
}

export function isClosed(event: StoredEvent, now: number): boolean {
  return now >= event.deadline;
}

export function isFull(event: StoredEvent): boolean {
  return event.seatsLeft <= 0;
}

export function listOf(events: StoredEvent[], viewer: Viewer): EventList {
  return { count: events.length, events: events.map((event) => summaryOf(event, viewer)) };
}

export function detailsOf(
  state: SiteState,
  event: StoredEvent,
  viewer: Viewer,
  session: Session | undefined,
): EventDetails {
  return {
    ...summaryOf(event, viewer),
    description: event.description[viewer.language],
    venue: event.venue[viewer.language],
    capacity: event.capacity,
    registrationDeadline: taipeiTime(event.deadline),
    saved: session?.savedEventIds.includes(event.id) ?? false,
    registered: state.registrations.some(
      ({ sessionId, eventId, status }) =>
        sessionId === session?.id && eventId === event.id && status === 'active',
    ),
  };
}

function summaryOf(event: StoredEvent, { language, now }: Viewer): EventSummary {
  return {
    id: event.id,
    title: event.title[language],
    location: event.location,
    price: priceOf(event),
    priceTwd: event.priceTwd,
    level: event.level,
    startsAt: taipeiTime(event.startsAt),
    seatsLeft: event.seatsLeft,
    status: statusOf(event, now),
  };
}

function statusOf(event: StoredEvent, now: number): EventStatus {
  if (isClosed(event, now)) return 'closed';
  return isFull(event) ? 'full' : 'open';
}

function priceOf(event: StoredEvent): Price {
  return event.priceTwd === 0 ? 'free' : 'paid';
}

/** Every word must appear, in either language: people often type English terms on the Chinese pages. */
function mentions(event: StoredEvent, query: string): boolean {
  const labels = Object.values(LABELS).flatMap((words) => [
    words[event.location],
    words[priceOf(event)],
    words[event.level],
  ]);
  const text = fold(
    [
      ...[event.title, event.description, event.venue].flatMap((words) => Object.values(words)),
      ...labels,
    ].join('\n'),
  );
  return fold(query)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** NFKC turns the full-width letters of a Chinese input method into plain ones. 臺 and 台 are one word. */
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('臺', '台');
}
