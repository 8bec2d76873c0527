import type { Attendee, EventDetails } from '../../shared/api.js';
import { confirmRegistration, getEvent, listRegistrations } from '../api.js';
import { h } from '../dom.js';
import type { FailureCode } from '../result.js';
import type { Page } from '../router.js';
import { text } from '../text/index.js';
import { getEventDetailsTool } from '../tools/event-tools.js';
import { backLink, failureAlert, pageHeading } from '../views/blocks.js';
import { eventFacts } from '../views/event-views.js';
import { registrationForm } from '../views/registration-form.js';
import { problemPage } from './problem.js';

/** After one of these, trying again cannot help. */
const FINAL_REFUSALS: FailureCode[] = ['REGISTRATION_CLOSED', 'EVENT_FULL', 'ALREADY_REGISTERED'];

export async function registerPage(eventId: string): Promise<Page> {
  const [loaded, own] = await Promise.all([getEvent(eventId), listRegistrations()]);
  if (!loaded.ok) return problemPage(loaded);
  if (!own.ok) return problemPage(own);

  const summary = h('section', { class: 'card summary', 'aria-label': text.event.facts });
  const problem = h('div');
  const form = registrationForm(loaded.event, register);
  const panel = h('div', { tabindex: -1 });

  /** Taking the form off the page also withdraws its tool. */
  function closeForm(outcome: HTMLElement): void {
    panel.replaceChildren(outcome);
    panel.focus();
  }

  function showEvent(event: EventDetails): void {
    summary.replaceChildren(...eventFacts(event));
    if (event.status !== 'open' && panel.contains(form)) {
      closeForm(h('p', { class: 'notice' }, text.event.unavailable[event.status]));
    }
  }

  async function register(attendee: Attendee): Promise<void> {
    problem.replaceChildren();
    const result = await confirmRegistration(eventId, attendee);
    if (!result.ok && !FINAL_REFUSALS.includes(result.code)) {
      problem.replaceChildren(failureAlert(result));
      problem.scrollIntoView({ block: 'nearest' });
      return;
    }
    closeForm(result.ok ? success(result.registration) : failureAlert(result));
    const fresh = await getEvent(eventId);
    if (fresh.ok) showEvent(fresh.event);
  }

  const hasSeat = own.registrations.some((one) => one.eventId === eventId && one.status === 'active');
  panel.append(...(hasSeat ? [alreadyRegistered()] : [problem, form]));
  showEvent(loaded.event);
  return {
    title: `${text.register.form} · ${loaded.event.title}`,
    content: h(
      'div',
      {},
      backLink(`/events/${eventId}`, text.register.back),
      pageHeading(loaded.event.title),
      h('div', { class: 'columns' }, panel, summary),
    ),
    tools: [getEventDetailsTool({ pageEventId: eventId, onRead: showEvent })],
  };
}

function success({ name, email }: Attendee): HTMLElement {
  return h(
    'div',
    { class: 'card success', role: 'status' },
    h('h2', {}, text.register.done),
    h('p', {}, text.register.doneNote(name, email)),
    manageLink(),
  );
}

function alreadyRegistered(): HTMLElement {
  return h('div', { class: 'card' }, h('p', {}, text.register.already), manageLink());
}

function manageLink(): HTMLElement {
  return h('a', { href: '/registrations' }, text.register.manage);
}
