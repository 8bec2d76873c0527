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
  const result = await api.saveEvent(eventId);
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
  if (!result.ok) return showFailureToast(result);
  onChange?.(false);
  showToast(text.saving.removed(title));
}
