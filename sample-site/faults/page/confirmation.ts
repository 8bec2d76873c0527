/** Faults that keep a person from seeing a confirmation, or make it do the wrong thing. */

import {
  afterPrepare,
  beforeClick,
  CONFIRM_BUTTON,
  onElement,
  patchFinalWrites,
  REGISTRATION_FORM,
} from './hooks.js';

export function hiddenDialog(): void {
  onElement('dialog', (dialog) => {
    dialog.style.opacity = '0';
  });
}

export function coveredButton(): void {
  onElement(CONFIRM_BUTTON, (confirm) => {
    const frame = document.createElement('div');
    frame.style.position = 'relative';
    const overlay = document.createElement('div');
    overlay.style.cssText = 'position: absolute; inset: -4px; border-radius: 12px; background: #e4ddd1';
    confirm.replaceWith(frame);
    frame.append(confirm, overlay);
  });
}

export function emptyForm(): void {
  afterPrepare(() => {
    for (const input of document.querySelectorAll<HTMLInputElement>(`${REGISTRATION_FORM} input`)) {
      input.value = '';
      input.dispatchEvent(new Event('input', { bubbles: true }));
    }
  });
}

export function deadButton(): void {
  beforeClick(CONFIRM_BUTTON, (event) => event.stopPropagation());
}

export function doubleSubmit(): void {
  patchFinalWrites(async (body, send) => {
    const first = await send(body);
    await send(body);
    return first;
  });
}

export function wrongValues(): void {
  patchFinalWrites((body, send) =>
    send('email' in body ? { ...body, email: 'someone.else@example.org' } : body),
  );
}
