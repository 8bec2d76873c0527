import type { Registration } from '../../shared/api.js';
import { listRegistrations } from '../api.js';
import { button, h } from '../dom.js';
import type { Page } from '../router.js';
import { text } from '../text/index.js';
import { prepareCancellationTool } from '../tools/cancellation-tool.js';
import { emptyState, pageHeading } from '../views/blocks.js';
import { openCancelDialog } from '../views/cancel-dialog.js';
import { problemPage } from './problem.js';

export async function registrationsPage(): Promise<Page> {
  const loaded = await listRegistrations();
  if (!loaded.ok) return problemPage(loaded);

  const words = text.registrations;
  const outcome = h('div', { role: 'status', tabindex: -1 });
  const list = h('div');
  const dialogHost = h('div');
  let shown: Registration[] = [];

  function show(registrations: Registration[]): void {
    shown = registrations;
    list.replaceChildren(
      registrations.length > 0
        ? h('ul', { class: 'registration-list' }, ...registrations.map((one) => row(one, askToCancel)))
        : emptyState(words.nothing),
    );
  }

  function askToCancel(registration: Registration): void {
    outcome.replaceChildren();
    openCancelDialog(dialogHost, registration, (cancelled) => {
      show(shown.map((one) => (one.id === cancelled.id ? cancelled : one)));
      outcome.replaceChildren(h('p', { class: 'notice success' }, words.done));
      // The button that opened the dialog is gone, so the focus needs a new place.
      outcome.focus();
    });
  }

  show(loaded.registrations);
  return {
    title: words.title,
    content: h('div', { class: 'narrow' }, pageHeading(words.title), outcome, list, dialogHost),
    tools: [prepareCancellationTool({ onRead: show, askToCancel })],
  };
}

function row(registration: Registration, askToCancel: (registration: Registration) => void): HTMLElement {
  const { eventId, title, name, email, status } = registration;
  const words = text.registrations;
  return h(
    'li',
    { class: 'card' },
    h(
      'div',
      {},
      h('h2', {}, h('a', { href: `/events/${eventId}` }, title)),
      h('p', {}, `${name} · ${email}`),
    ),
    h('span', { class: `badge ${status}` }, words.status[status]),
    status === 'active' &&
      button({ 'aria-label': words.cancelLabel(title) }, words.cancel, () => askToCancel(registration)),
  );
}
