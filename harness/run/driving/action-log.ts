import { sameJson } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import { clip } from '../../base/text.js';
import type { InputReport } from '../../browser/outside/in-page/input-log.js';
import { isSecretInput, noteSecret, type OutsideAction } from '../../browser/outside/outside-input.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import type { AgentActionEvent } from '../../trace/agent-action.js';
import type { EventOf } from '../../trace/events.js';
import { REDACTED } from '../../trace/secrets.js';
import type { PersonSession } from '../session/person-session.js';

type Recorded = EventOf<'agent-action'>;
type NewAction = Omit<AgentActionEvent, 'type' | 'madeAt'>;

const LONGEST_VALUE = 4000;
const PASSWORDS = `[...document.querySelectorAll('input[type=password]')].map((field) => field.value)`;

/** Puts an agent's actions into the trace, and records the page once it has reacted to them. */
export class ActionLog {
  count = 0;
  /** The page's last report, if nothing has been recorded since. */
  #last: { report: InputReport; event: Recorded } | undefined;
  #typing: { report: InputReport; event: Recorded } | undefined;
  #unsettled: Recorded[] = [];
  #tree: string | undefined;

  constructor(
    readonly session: PersonSession,
    readonly onLimit: () => void,
  ) {}

  /** `at` is a wall-clock time. */
  add(action: NewAction, at = Date.now()): Recorded {
    const { trace } = this.session.browser;
    if (++this.count > LIMITS.actions) this.onLimit();
    this.#last = undefined;
    return trace.add({
      type: 'agent-action',
      ...action,
      value: clipped(action.value),
      madeAt: trace.clock(at),
    });
  }

  /** Records what the page or the browser has reported. */
  report(report: OutsideAction): void {
    if (report.action === 'goto')
      return this.settle(this.add({ action: 'goto', value: report.url }, report.at));
    if (report.action === 'answer')
      return this.settle(
        this.add({ action: report.accepted ? 'accept' : 'dismiss', value: report.text }, report.at),
      );
    const { action, role, name, value, byScript, pressed, locator, at } = report;
    const last = this.#last;
    const isSame = last?.report.action === action && sameJson(last.report.locator, locator);
    const goesOn = isSame && (action === 'fill' || last.report.isDown);
    if (!goesOn) this.endTyping();
    const details = {
      ...(action === 'request' ? {} : { role, name }),
      value,
      byScript: byScript || undefined,
      pressed: pressed?.length ? pressed : undefined,
    };
    const event = goesOn ? last.event : this.add({ action, ...details }, at);
    this.#last = { report, event };
    if (action !== 'fill') return this.settle(event);
    // A password is registered only in `endTyping`, or its first few letters would be taken out of all text.
    event.value = isSecretInput(report, this.session.browser.trace.secrets) ? REDACTED : clipped(value);
    this.#typing = this.#last;
  }

  /** Call when the agent does anything but type. */
  endTyping(): void {
    if (!this.#typing) return;
    const { report, event } = this.#typing;
    [this.#typing, this.#last] = [undefined, undefined];
    noteSecret(report, this.session.browser.trace.secrets);
    this.settle(event);
  }

  /** Has the gateway wait for the page's reaction, so that each write can be attributed to the action before it. */
  settle(event: Recorded): void {
    if (this.#unsettled.push(event) > 1) return;
    // This fails once the attempt's time is up, which the turn reports.
    this.session.gateway.enqueue(() => this.#settle()).catch(() => {});
  }

  async #settle(): Promise<void> {
    const { browser } = this.session;
    const { trace, settler, targets } = browser;
    const events = this.#unsettled.splice(0);
    const since = Math.min(...events.map(({ madeAt }) => madeAt)) - trace.clock(0);
    const mayDecide = events.some(({ pressed, action }) => pressed !== undefined || action === 'accept');
    await settler.settle(since, mayDecide ? SETTLE_LIMITS.gate : SETTLE_LIMITS.action);
    for (const event of events) event.settledAt = trace.clock(Date.now());
    // A script can fill in a field with no event.
    if (events.some(({ action }) => action === 'script'))
      for (const value of (await targets.evaluateInDocuments<string[]>(PASSWORDS)).flat())
        trace.secrets.addCertain(value ?? '');
    this.#tree = await browser.recordUi(this.#tree);
  }
}

function clipped(value: NewAction['value']): NewAction['value'] {
  return typeof value === 'string' ? clip(value, LONGEST_VALUE) : value;
}
