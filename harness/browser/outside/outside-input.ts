import { parseJson } from '../../base/json.js';
import { REDACTED, type Secrets } from '../../trace/secrets.js';
import type { Cdp } from '../chromium/cdp.js';
import { INPUT_BINDING, type AnswerReport, type InputReport } from './in-page/input-log.js';
import type { SessionListener, Targets } from '../page/targets.js';

/** Something that whoever drives the page did to it. `at` is a wall-clock time. */
export type OutsideAction =
  | InputReport
  | { action: 'goto'; at: number; url: string }
  /** The answer to a native `confirm` or `prompt`. */
  | { action: 'answer'; at: number; accepted: boolean; text: string };

/** Notices the clicks, typing, navigations and answers to dialogs of someone else. */
export class OutsideInput implements SessionListener {
  onAction: ((action: OutsideAction) => void) | undefined;

  constructor(readonly targets: Targets) {}

  async attach(cdp: Cdp, kind: 'document' | 'worker'): Promise<void> {
    if (kind === 'worker') return;
    const { dialogs, parents } = this.targets;
    let answer: OutsideAction | undefined;
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      const report = (name === INPUT_BINDING && parseJson(payload)) as InputReport | AnswerReport | false;
      if (!report) return;
      if (report.action !== 'answered') return this.onAction?.(report);
      // The browser's word of the answer may come after the write that follows it, so the page's time counts.
      if (answer) answer.at = report.at;
      answer = undefined;
    });
    // The page asks for its own navigations first. The address bar, Back and CDP don't.
    const requested = new Set<string>();
    cdp.on('Page.frameRequestedNavigation', ({ frameId }) => requested.add(frameId));
    cdp.on('Page.frameStartedNavigating', ({ frameId, url }) => {
      if (!requested.delete(frameId) && !parents.has(frameId))
        this.onAction?.({ action: 'goto', at: Date.now(), url });
    });
    cdp.on('Page.javascriptDialogClosed', ({ result: accepted }) => {
      const text = dialogs.held;
      if (text === undefined) return;
      answer = { action: 'answer', at: Date.now(), accepted, text };
      this.onAction?.(answer);
      dialogs.forget();
    });
    await cdp.send('Runtime.addBinding', { name: INPUT_BINDING });
  }

  detach(): void {}
}

export function isSecretInput(
  { field = '', name, value, isPassword = false }: InputReport,
  secrets: Secrets,
): boolean {
  return isPassword || [field, name].some((key) => secrets.redact({ [key]: value })[key] === REDACTED);
}

/** Marks typing into a field that takes a secret, and has the value redacted everywhere. Call it once the typing is over. */
export function noteSecret(typed: InputReport, secrets: Secrets): void {
  typed.isSecret = isSecretInput(typed, secrets);
  if (typed.isSecret) secrets.addCertain(String(typed.value));
}
