import type { EventDetails, EventSummary } from '../../shared/api.js';
import { h } from '../dom.js';
import { formatPrice } from '../format.js';
import { text } from '../text/index.js';
import { facts, time } from './blocks.js';

export function eventCard(event: EventSummary, action?: HTMLElement): HTMLElement {
  return h(
    'li',
    { class: 'card event-card', 'data-location': event.location },
    h('h2', {}, h('a', { href: `/events/${event.id}` }, event.title)),
    time(event.startsAt),
    eventTags(event),
    h(
      'p',
      { class: 'card-foot' },
      h('strong', {}, formatPrice(event)),
      event.status === 'open' ? h('span', {}, text.event.seatsLeft(event.seatsLeft)) : statusBadge(event),
    ),
    action,
  );
}

export function eventTags({ location, level }: EventSummary): HTMLElement {
  return h(
    'p',
    { class: 'tags' },
    h('span', { class: 'tag place', 'data-location': location }, text.values[location]),
    ' ',
    h('span', { class: 'tag' }, text.values[level]),
  );
}

export function eventFacts(event: EventDetails): HTMLElement[] {
  return [
    h(
      'p',
      { class: 'availability' },
      event.status !== 'closed' &&
        h('strong', { 'data-testid': 'seats-left' }, text.event.seatsLeft(event.seatsLeft)),
      ' ',
      statusBadge(event),
    ),
    facts(
      [text.event.when, time(event.startsAt)],
      [text.event.where, event.venue],
      [text.event.price, formatPrice(event)],
      [text.event.capacity, String(event.capacity)],
      [text.event.deadline, time(event.registrationDeadline)],
    ),
  ];
}

export function seatNotice(): HTMLElement {
  return h('div', { class: 'notice success' }, h('p', {}, text.register.already), manageLink());
}

export function manageLink(): HTMLElement {
  return h('a', { href: '/registrations' }, text.register.manage);
}

function statusBadge({ status }: EventSummary): HTMLElement {
  return h('span', { class: `badge ${status}` }, text.status[status]);
}
