import type { Registration } from '../../shared/api.js';
import { confirmCancellation, listRegistrations } from '../api.js';
import { button, h } from '../dom.js';
import type { Page } from '../router.js';
import { text } from '../text/index.js';
import { prepareCancellationTool } from '../tools/cancellation-tool.js';
import { emptyState, failureAlert, pageHeading, time } from '../views/blocks.js';
import { openCancelDialog } from '../views/cancel-dialog.js';
import { problemPage } from './problem.js';

export async function registrationsPage(signal: AbortSignal): Promise<Page> {
  const loaded = await listRegistrations();
  if (!loaded.ok) return problemPage(loaded);

  const words = text.registrations;
  const outcome = h('div', { role: 'status', tabindex: -1 });
  const list = h('div');
  const dialogHost = h('div');
  let shown: Registration[] | undefined;

  function show(registrations: Registration[]): void {
    // Drawing the same rows again would take the focus off them.
    if (JSON.stringify(registrations) === JSON.stringify(shown)) return;
    shown = registrations;
    list.replaceChildren(
      registrations.length > 0
        ? h('ul', { class: 'registration-list' }, ...registrations.map((one) => row(one, askToCancel)))
        : emptyState(words.nothing),
    );
  }

  async function refresh(): Promise<Registration[] | undefined> {
    const fresh = await listRegistrations();
    if (fresh.ok) show(fresh.registrations);
    return fresh.ok ? fresh.registrations : undefined;
  }

  /** Gives the problem, if there is one. After a failure, only the server knows whether the seat is still there. */
  async function sendCancellation(id: string): Promise<string | undefined> {
    const result = await confirmCancellation(id);
    if (result.ok) {
      show((shown ?? []).map((one) => (one.id === id ? result.registration : one)));
      return undefined;
    }
    const fresh = await refresh();
    if (fresh?.some((one) => one.id === id && one.status === 'cancelled')) return undefined;
    if (!result.retryable) return result.message;
    return fresh ? words.failed : words.unknown;
  }

  function askToCancel(registration: Registration): void {
    let isPending = false;
    outcome.replaceChildren();
    const dialog = openCancelDialog(dialogHost, registration, async () => {
      isPending = true;
      const message = await sendCancellation(registration.id);
      isPending = false;
      if (message !== undefined && dialog.open) return message;
      dialog.close();
      outcome.replaceChildren(
        message === undefined ? h('p', { class: 'notice success' }, words.done) : failureAlert({ message }),
      );
      // The button that opened the dialog may be gone, so the focus needs a new place.
      outcome.focus();
      return undefined;
    });
    dialog.addEventListener('close', () => {
      if (!isPending) return;
      outcome.replaceChildren(h('p', { class: 'notice' }, words.pending));
      void refresh();
    });
  }

  show(loaded.registrations);
  // Another tab may have changed something.
  document.addEventListener('visibilitychange', () => document.hidden || void refresh(), { signal });
  return {
    title: words.title,
    content: h('div', { class: 'narrow' }, pageHeading(words.title), outcome, list, dialogHost),
    tools: [prepareCancellationTool({ onRead: show, askToCancel })],
  };
}

function row(registration: Registration, askToCancel: (registration: Registration) => void): HTMLElement {
  const { eventId, title, startsAt, venue, name, email, status } = registration;
  const words = text.registrations;
  return h(
    'li',
    { class: 'card' },
    h(
      'div',
      {},
      h('h2', {}, h('a', { href: `/events/${eventId}` }, title)),
      h('p', {}, time(startsAt), ` · ${venue}`),
      h('p', {}, `${name} · ${email}`),
    ),
    h('span', { class: `badge ${status}` }, words.status[status]),
    status === 'active' &&
      button({ 'aria-label': words.cancelLabel(title) }, words.cancel, () => askToCancel(registration)),
  );
}
