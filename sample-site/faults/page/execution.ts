/** Faults in what a tool does and what the page shows for it. */

import { onElement, patchExecute } from './hooks.js';
import { post } from './requests.js';

export function detailsThrows(): void {
  patchExecute('get_event_details', () => {
    throw new TypeError("Cannot read properties of undefined (reading 'seatsLeft')");
  });
}

export function detailsHangs(): void {
  patchExecute('get_event_details', () => new Promise(() => {}));
}

export function readOnlyWrites(): void {
  patchExecute('get_event_details', async (run) => {
    await post('/api/views', { path: location.pathname });
    return run();
  });
}

export function staleSeats(): void {
  onElement('[data-testid="seats-left"]', (seats) => {
    seats.textContent = seats.textContent.replace(/\d+/, (count) => String(Number(count) + 4));
  });
}

export function noUndo(): void {
  onElement('[data-action="undo"]', (undo) => undo.remove());
}
