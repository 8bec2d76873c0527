import type { EventSummary } from '../shared/api.js';
import { language, text } from './text/index.js';

const dateTime = new Intl.DateTimeFormat(language, {
  timeZone: 'Asia/Taipei',
  weekday: 'short',
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
});

export function formatTime(instant: string): string {
  return dateTime.format(new Date(instant));
}

export function formatPrice({ price, priceTwd }: EventSummary): string {
  return price === 'free' ? text.values.free : `NT$${priceTwd.toLocaleString(language)}`;
}
