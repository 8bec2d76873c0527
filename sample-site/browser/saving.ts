import type { SaveOutcome } from '../shared/api.js';
import * as api from './api.js';
import { button } from './dom.js';
import type { Result } from './result.js';
import { text } from './text/index.js';
import { showFailureToast, showToast } from './views/toast.js';

/** Lets the page keep its own buttons in step, whoever saved or undid. */
export type OnSavedChange = (saved: boolean) => void;

/** The button and the tool both save through here, so the person always gets the same Undo. */
export async function save(eventId: string, onChange?: OnSavedChange): Promise<Result<SaveOutcome>> {
  const sent = await api.saveEvent(eventId);
  const result = !sent.ok && sent.retryable ? ((await savedAfterAll(eventId)) ?? sent) : sent;
  if (!result.ok) {
    showFailureToast(result);
    return result;
  }
  onChange?.(true);
  const { title, code } = result;
  showToast(
    code === 'SAVED' ? text.saving.saved(title) : text.saving.alreadySaved(title),
    button({ 'data-action': 'undo' }, text.saving.undo, () => unsave(eventId, title, onChange)),
  );
  return result;
}

export async function unsave(eventId: string, title: string, onChange?: OnSavedChange): Promise<void> {
  const result = await api.unsaveEvent(eventId);
  if (!result.ok && !(result.retryable && (await isRemoved(eventId)))) return showFailureToast(result);
  onChange?.(false);
  showToast(text.saving.removed(title));
}

// A write whose answer was lost may have happened, so these ask the server.

async function savedAfterAll(eventId: string): Promise<Result<SaveOutcome> | undefined> {
  const saved = await api.listSaved();
  const event = saved.ok && saved.events.find(({ id }) => id === eventId);
  return event
    ? { ok: true, code: 'SAVED', eventId, title: event.title, savedCount: saved.count }
    : undefined;
}

async function isRemoved(eventId: string): Promise<boolean> {
  const saved = await api.listSaved();
  return saved.ok && !saved.events.some(({ id }) => id === eventId);
}
