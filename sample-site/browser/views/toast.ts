import { button, h, requireElement } from '../dom.js';
import type { Failure } from '../result.js';
import { text } from '../text/index.js';

/** A toast has no timer: someone who was not watching when the agent acted must still find Undo. */
export function showToast(message: string, action?: HTMLElement): void {
  show(h('p', {}, message), action);
}

export function showFailureToast({ message }: Failure): void {
  show(h('p', { role: 'alert' }, message));
}

export function clearToast(): void {
  replaceToast();
}

function show(message: HTMLElement, action?: HTMLElement): void {
  const dismiss = button({ class: 'dismiss', 'aria-label': text.dismiss }, '×', clearToast);
  replaceToast(h('div', { class: 'toast' }, message, action, dismiss));
  uncoverButtons();
}

/** On a small screen the toast may appear over the button that was just pressed. */
function uncoverButtons(): void {
  const toast = requireElement('.toast');
  for (const control of document.querySelectorAll('main .button')) {
    const [own, over] = [control.getBoundingClientRect(), toast.getBoundingClientRect()];
    const isCovered =
      own.bottom > over.top && own.top < over.bottom && own.right > over.left && own.left < over.right;
    if (isCovered) scrollBy(0, own.bottom - over.top + 8);
  }
}

function replaceToast(...toast: HTMLElement[]): void {
  const region = requireElement('#toasts');
  const hadFocus = region.contains(document.activeElement);
  region.replaceChildren(...toast);
  if (hadFocus) (region.querySelector('button') ?? requireElement('main')).focus({ preventScroll: true });
}
