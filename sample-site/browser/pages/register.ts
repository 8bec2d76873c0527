import type { Attendee, EventDetails } from '../../shared/api.js';
import { confirmRegistration, getEvent, listRegistrations } from '../api.js';
import { h } from '../dom.js';
import type { FailureCode } from '../result.js';
import type { Page } from '../router.js';
import { text } from '../text/index.js';
import { getEventDetailsTool } from '../tools/event-tools.js';
import { backLink, failureAlert, pageHeading } from '../views/blocks.js';
import { eventFacts, manageLink, seatNotice } from '../views/event-views.js';
import { registrationForm } from '../views/registration-form.js';
import { problemPage } from './problem.js';

/** After one of these, trying again cannot help. */
const FINAL_REFUSALS: FailureCode[] = ['REGISTRATION_CLOSED', 'EVENT_FULL'];

export async function registerPage(eventId: string): Promise<Page> {
  const loaded = await getEvent(eventId);
  if (!loaded.ok) return problemPage(loaded);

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

  function showProblem(message: string): void {
    problem.replaceChildren(failureAlert({ message }));
    problem.scrollIntoView({ block: 'nearest' });
  }

  async function finish(outcome: HTMLElement): Promise<void> {
    closeForm(outcome);
    const fresh = await getEvent(eventId);
    if (fresh.ok) showEvent(fresh.event);
  }

  async function register(attendee: Attendee): Promise<void> {
    problem.replaceChildren();
    const result = await confirmRegistration(eventId, attendee);
    if (result.ok) return finish(success(result.registration));
    if (result.code === 'ALREADY_REGISTERED') return finish(seatNotice());
    if (FINAL_REFUSALS.includes(result.code)) return finish(failureAlert(result));
    if (!result.retryable) return showProblem(result.message);

    // The answer was lost, and the write may have happened.
    const own = await listRegistrations();
    if (!own.ok) return showProblem(text.register.unknown);
    const seat = own.registrations.find((one) => one.eventId === eventId && one.status === 'active');
    return seat ? finish(success(seat)) : showProblem(text.register.failed);
  }

  panel.append(...(loaded.event.registered ? [seatNotice()] : [problem, form]));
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
