/** The small pieces that several pages share. */

import { listAddress } from '../address.js';
import { h, type Child } from '../dom.js';
import { formatTime } from '../format.js';
import type { Failure } from '../result.js';
import { text } from '../text/index.js';

export function pageHeading(title: string): HTMLElement {
  return h('h1', { tabindex: -1 }, title);
}

export function backLink(href: string, label: string): HTMLElement {
  return h('a', { class: 'back-link', href }, label);
}

export function failureAlert({ message }: Pick<Failure, 'message'>): HTMLElement {
  return h('p', { class: 'notice problem', role: 'alert' }, message);
}

export function emptyState(message: string): HTMLElement {
  return h('div', { class: 'empty' }, h('p', {}, message), h('a', { href: listAddress() }, text.backToList));
}

export function field(label: string, control: HTMLInputElement | HTMLSelectElement): HTMLElement {
  control.id = `field-${control.name}`;
  return h('div', { class: 'field' }, h('label', { for: control.id }, label), control);
}

export function time(instant: string): HTMLElement {
  return h('time', { datetime: instant }, formatTime(instant));
}

export function facts(...rows: [term: string, value: Child][]): HTMLElement {
  return h(
    'dl',
    { class: 'facts' },
    ...rows.flatMap(([term, value]) => [h('dt', {}, term), h('dd', {}, value)]),
  );
}
