import type { Registration } from '../../shared/api.js';
import { confirmCancellation } from '../api.js';
import { button, h, isBusy } from '../dom.js';
import { text } from '../text/index.js';
import { facts, failureAlert } from './blocks.js';

/** Opens a modal dialog inside `host`, in place of any that is open there. */
export function openCancelDialog(
  host: HTMLElement,
  registration: Registration,
  onCancelled: (cancelled: Registration) => void,
): void {
  const words = text.registrations;
  const problem = h('div');
  const confirmButton = button({ class: 'button danger', 'data-action': 'confirm' }, words.confirm, confirm);
  const dialog = h(
    'dialog',
    { 'aria-labelledby': 'cancel-heading', 'aria-describedby': 'cancel-warning' },
    h('h2', { id: 'cancel-heading' }, words.dialog),
    facts(
      [text.register.event, registration.title],
      [text.register.name, registration.name],
      [text.register.email, registration.email],
    ),
    h('p', { id: 'cancel-warning' }, words.warning),
    problem,
    h(
      'div',
      { class: 'actions' },
      confirmButton,
      // An agent can open this while the person is typing, so the harmless button takes the focus.
      button({ 'data-action': 'decline', autofocus: true }, words.decline, decline),
    ),
  );

  async function confirm(): Promise<void> {
    problem.replaceChildren();
    const result = await confirmCancellation(registration.id);
    if (!result.ok) return problem.replaceChildren(failureAlert(result));
    dialog.close();
    onCancelled(result.registration);
  }

  function decline(): void {
    if (!isBusy(confirmButton)) dialog.close();
  }

  dialog.addEventListener('cancel', (event) => {
    if (isBusy(confirmButton)) event.preventDefault();
  });
  dialog.addEventListener('close', () => dialog.remove());
  host.replaceChildren(dialog);
  // The visitor may have left the page while a tool was reading the registrations.
  if (host.isConnected) dialog.showModal();
}
