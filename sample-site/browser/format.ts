import type { EventSummary } from '../shared/api.js';
import { text } from './text/index.js';

/** Taipei has no summer time. */
const TAIPEI_OFFSET_MS = 8 * 60 * 60 * 1000;

// Neither uses `Intl`, whose data takes a fresh browser longer to load than the rest of this script takes to run.

export function formatTime(instant: string): string {
  const local = new Date(Date.parse(instant) + TAIPEI_OFFSET_MS);
  const { weekdays, months, dateTime } = text.calendar;
  return dateTime({
    weekday: weekdays[local.getUTCDay()] ?? '',
    month: months[local.getUTCMonth()] ?? '',
    day: local.getUTCDate(),
    time: local.toISOString().slice(11, 16),
  });
}

export function formatPrice({ price, priceTwd }: EventSummary): string {
  return price === 'free' ? text.values.free : `NT$${String(priceTwd).replace(/\B(?=(?:\d{3})+$)/g, ',')}`;
}
