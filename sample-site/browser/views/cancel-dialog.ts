import type { Registration } from '../../shared/api.js';
import { button, h } from '../dom.js';
import { text } from '../text/index.js';
import { facts, failureAlert } from './blocks.js';

/** Opens a modal dialog inside `host`, in place of any that is open there. `cancel` closes it, or gives the problem to show. */
export function openCancelDialog(
  host: HTMLElement,
  registration: Registration,
  cancel: () => Promise<string | undefined>,
): HTMLDialogElement {
  const words = text.registrations;
  const problem = h('div');
  const confirmButton = button({ class: 'button danger', 'data-action': 'confirm' }, words.confirm, confirm);
  // An agent can open this while the person is typing, so the harmless button takes the focus.
  const declineButton = button({ 'data-action': 'decline', autofocus: true }, words.decline, () =>
    dialog.close(),
  );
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
    h('div', { class: 'actions' }, confirmButton, declineButton),
  );

  async function confirm(): Promise<void> {
    // Closing the dialog no longer keeps the seat, since the request is on its way.
    declineButton.textContent = words.close;
    problem.replaceChildren(h('p', { role: 'status' }, words.pending));
    const message = await cancel();
    if (message !== undefined) problem.replaceChildren(failureAlert({ message }));
  }

  dialog.addEventListener('close', () => dialog.remove());
  host.replaceChildren(dialog);
  // The visitor may have left the page while a tool was reading the registrations.
  if (host.isConnected) dialog.showModal();
  return dialog;
}
