import type { BrowserContext, Dialog, Page } from 'playwright-core';
import { clip } from '../../base/text.js';
import type { ChangeNotifier } from '../../base/waiting.js';
import type { TraceWriter } from '../../trace/recorder.js';

/** `hold` leaves a `confirm` or `prompt` open for a person. `leave` leaves an `alert` to a real person too. */
type DialogPolicy = 'hold' | 'leave' | 'accept' | 'dismiss';

const MAX_RECORDED = 20;
/** This many dialogs count as an endless loop. */
const ENDLESS = 100;

/** Handles `alert`, `confirm` and `prompt`. While one is held open, its page can't run script. */
export class Dialogs {
  policy: DialogPolicy = 'dismiss';
  /** Ends the script that opens dialogs without end. */
  onEndless: (page: Page | null) => void = () => {};
  #held: Dialog | undefined;
  #count = 0;

  constructor(
    context: BrowserContext,
    trace: TraceWriter,
    readonly changes: ChangeNotifier,
  ) {
    context.on('dialog', (dialog) => {
      const kind = dialog.type();
      const count = kind === 'beforeunload' ? 0 : ++this.#count;
      if ((count > 0 && count <= MAX_RECORDED) || count === ENDLESS)
        trace.add({
          type: 'dialog',
          kind,
          text: clip(dialog.message(), 8000),
          endless: count === ENDLESS || undefined,
        });
      if (count >= ENDLESS) this.onEndless(dialog.page());
      const asks = kind === 'confirm' || kind === 'prompt';
      if (asks && ['hold', 'leave'].includes(this.policy) && !this.#held) this.#hold(dialog);
      else if (this.policy !== 'leave') void answer(dialog, !asks || this.policy === 'accept');
    });
  }

  /** The text of the dialog that is being held open. */
  get held(): string | undefined {
    return this.#held?.message();
  }

  /** `text` is the answer to a `prompt`. */
  async release(accept: boolean, text?: string): Promise<void> {
    const dialog = this.#held;
    this.#hold(undefined);
    if (dialog) await answer(dialog, accept, text);
  }

  /** Call when someone else has answered the dialog. */
  forget(): void {
    this.#hold(undefined);
  }

  #hold(dialog: Dialog | undefined): void {
    this.#held = dialog;
    this.changes.notify();
  }
}

async function answer(dialog: Dialog, accept: boolean, text = dialog.defaultValue()): Promise<void> {
  // The page may have closed or moved on, which closes its dialog too.
  await (accept ? dialog.accept(text) : dialog.dismiss()).catch(() => {});
}
