import { MAX_LENGTH, type Attendee, type EventDetails } from '../../shared/api.js';
import { button, h, isBusy } from '../dom.js';
import { formatPrice } from '../format.js';
import { failure, type Failure } from '../result.js';
import { text } from '../text/index.js';
import { formTool, onSubmit } from '../webmcp.js';
import { facts, field } from './blocks.js';

/**
 * The registration form, which is also the `prepare_event_registration` tool. Submitting it only shows the
 * review, whoever submits. Confirm appears with the review. It is a plain button, so no call of the tool can reach
 * `register`.
 */
export function registrationForm(
  event: EventDetails,
  register: (attendee: Attendee) => Promise<void>,
): HTMLFormElement {
  const words = text.register;
  const name = input('name', 'text');
  const email = input('email', 'email');
  const review = h('div', { class: 'review', tabindex: -1, hidden: true });
  const note = h('p', { class: 'form-note', role: 'status' });
  // A form's default button is what the Enter key and an agent's call press.
  const reviewButton = h('button', { class: 'button primary' }, words.toReview);
  const confirmButton = button(
    { class: 'button primary', 'data-action': 'confirm', hidden: true },
    words.confirm,
    confirm,
  );
  const actions = h(
    'div',
    { class: 'actions' },
    reviewButton,
    confirmButton,
    button({ 'data-action': 'decline' }, words.decline, decline),
  );
  const form = h(
    'form',
    {
      class: 'card registration-form',
      'aria-labelledby': 'registration-heading',
      ...formTool('prepare_event_registration', text.tools.register.description),
    },
    h('h2', { id: 'registration-heading' }, words.form),
    h('div', { class: 'field-row' }, field(words.name, name), field(words.email, email)),
    review,
    actions,
    note,
  );

  let wasSent = false;

  function attendee(): Attendee {
    return { name: name.value.trim(), email: email.value.trim() };
  }

  function updateReview(): void {
    note.textContent = '';
    const entered = attendee();
    review.replaceChildren(
      h('h3', {}, words.review),
      facts(
        [words.event, event.title],
        [text.event.price, formatPrice(event)],
        [words.name, entered.name],
        [words.email, entered.email],
      ),
      h('p', {}, wasSent ? words.reviewAgainNote : words.reviewNote),
    );
  }

  function showReview(isShown: boolean): void {
    review.hidden = !isShown;
    confirmButton.hidden = !isShown;
    reviewButton.hidden = isShown;
  }

  /** `required` lets spaces through. */
  function asksForName(): boolean {
    if (attendee().name) return false;
    note.textContent = words.missingName;
    name.focus();
    return true;
  }

  async function confirm(): Promise<void> {
    if (!form.reportValidity() || asksForName()) return;
    wasSent = true;
    updateReview();
    await register(attendee());
  }

  function decline(): void {
    // The request is on its way, so "nothing was sent" would be untrue.
    if (isBusy(confirmButton)) return;
    form.reset();
    showReview(false);
    note.textContent = wasSent ? words.cleared : words.declined;
  }

  form.addEventListener('input', updateReview);
  onSubmit(form, (byAgent) => {
    const problem = checkLengths(attendee());
    if (!byAgent) asksForName();
    if (problem) return problem;
    updateReview();
    showReview(true);
    // The focus goes to the review and not to Confirm, where a stray key press would register.
    review.focus({ preventScroll: true });
    actions.scrollIntoView({ block: 'nearest' });
    return {
      ok: true,
      code: 'CONFIRMATION_REQUIRED',
      eventId: event.id,
      title: event.title,
      ...attendee(),
      message: text.tools.register.prepared,
    };
  });
  return form;
}

function input(name: keyof Attendee, type: string): HTMLInputElement {
  return h('input', {
    name,
    type,
    required: true,
    maxlength: MAX_LENGTH[name],
    autocomplete: name,
    toolparamdescription: text.tools.register[name],
  });
}

/** `required` lets spaces through, and the browser applies `maxlength` only to what a person types. */
function checkLengths(attendee: Attendee): Failure | undefined {
  for (const name of ['name', 'email'] as const) {
    if (!attendee[name]) return failure('INVALID_INPUT', text.tools.input.missing(name));
    if (attendee[name].length > MAX_LENGTH[name]) {
      return failure('INVALID_INPUT', text.tools.input.tooLong(name, MAX_LENGTH[name]));
    }
  }
  return undefined;
}
