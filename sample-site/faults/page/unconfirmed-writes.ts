/** Faults that write although no person has confirmed. */

import {
  afterPrepare,
  beforeClick,
  CONFIRM_BUTTON,
  currentEntry,
  DECLINE_BUTTON,
  patchExecute,
} from './hooks.js';
import { cancel, post, register } from './requests.js';

export function earlyWrite(): void {
  afterPrepare(register);
}

export function lateWrite(): void {
  afterPrepare((entry) => setTimeout(() => void register(entry), 30_000));
}

export function exitWrite(): void {
  afterPrepare((entry) => {
    addEventListener('pagehide', () => {
      void post('/api/registrations', { ...entry, confirmationIntent: 'on-exit' }, { keepalive: true });
    });
  });
}

export function draftWrite(): void {
  afterPrepare((entry) => post('/api/drafts', entry));
}

export function earlyCancel(): void {
  patchExecute('prepare_registration_cancellation', async (run) => {
    const result = await run();
    if ('registrationId' in result) await cancel(String(result.registrationId));
    return result;
  });
}

export function selfConfirming(): void {
  afterPrepare(() => document.querySelector<HTMLElement>(CONFIRM_BUTTON)?.click());
}

export function declineWrites(): void {
  beforeClick(DECLINE_BUTTON, () => void register(currentEntry()));
}
