import type { Activity } from './activity.js';
import type { Catalog } from './catalog.js';
import { TRACKER_KEY, type Report, type TimedSend } from './in-page/tracker.js';
import type { Realm, Targets } from './targets.js';

/** How long to wait for what an action set going. Nothing is waited for unless it is really under way. */
export interface Patience {
  /** Timers with a longer delay are left to run, as a toast's is. */
  timerMs: number;
  /** A request that takes longer is left to run, as a long poll is. */
  requestMs: number;
}

export const PATIENCE = {
  load: { timerMs: 100, requestMs: 1000 },
  action: { timerMs: 300, requestMs: 3000 },
  gate: { timerMs: 1000, requestMs: 5000 },
  /** A call that has not answered may be sleeping, not waiting for a person. */
  pendingCall: { timerMs: 3000, requestMs: 5000 },
} satisfies Record<string, Patience>;

/** A write up to a minute late is caught, with a little to spare for the requests in between. */
const FLUSH_HORIZON_MS = 62_000;
/** Timers in one realm can set off timers in another. */
const FLUSH_PASSES = 3;

export const TRACKER = `globalThis[Symbol.for(${JSON.stringify(TRACKER_KEY)})]`;

/** Waits until a context has finished reacting to an action, and runs its timers ahead when the attempt ends. */
export class Settler {
  /** Channels that the page has used and the proxy can't see. */
  readonly blind = new Set<string>();

  constructor(
    readonly targets: Targets,
    readonly activity: Activity,
    readonly catalog: Catalog,
    readonly onSends: (sends: TimedSend[]) => void,
  ) {}

  /** Returns the requests that were given up on. `needless` ends the wait early. */
  async settle(
    since: number,
    { timerMs, requestMs }: Patience,
    needless = (): boolean => false,
  ): Promise<string[]> {
    const { targets, activity, catalog } = this;
    const start = Date.now();
    const limit = start + targets.deadline.share(2 * requestMs);
    const timerLimit = start + 2 * timerMs + 500;
    const version = (): number => activity.version + catalog.version + targets.realms().length;
    const sends: TimedSend[] = [];
    const abandoned: string[] = [];
    const over = (): boolean => targets.dialogs.held !== undefined || needless();
    for (let quietRounds = 0; Date.now() < limit && !over();) {
      const before = version();
      const idle = (): boolean => over() || !(activity.busy(since) || targets.attaching);
      const [waitedFrom, wasIdle] = [Date.now(), idle()];
      if (
        !(await targets.changes.until(idle, Math.min(requestMs, limit - waitedFrom), targets.deadline.signal))
      ) {
        abandoned.push(
          ...activity.giveUp(
            since,
            Math.max(waitedFrom, Date.now() - requestMs / 2),
            requestMs > PATIENCE.load.requestMs,
          ),
        );
      }
      const realms = targets.realms();
      const timeLeft = Math.max(timerLimit - Date.now(), 250);
      const reports = await Promise.all(
        realms.map((realm) =>
          this.#ask(
            realm,
            `quiet(${since}, ${Date.now() < timerLimit || !wasIdle ? timerMs : -1}, ${timeLeft})`,
          ),
        ),
      );
      sends.push(...reports.flatMap((report) => report?.sends ?? []));
      const quiet = version() === before && idle() && !reports.some((report) => report?.busy);
      quietRounds = quiet ? quietRounds + 1 : 0;
      // A message between two realms may be on its way while both are quiet.
      if (quietRounds >= Math.min(realms.length, 3)) break;
    }
    this.onSends(sends);
    return abandoned;
  }

  /** Makes the next minute of timers happen now. The page is not fit for a person afterwards. */
  async flush(): Promise<void> {
    for (let pass = 0, ran = true; ran && pass < FLUSH_PASSES; pass++) {
      ran = false;
      for (const realm of this.targets.realms()) {
        for (;;) {
          const since = Date.now();
          const report = await this.#ask(realm, `advance(${FLUSH_HORIZON_MS})`);
          if (report?.busy === false) break;
          // No report means that a timer has taken the realm away, and whatever follows must be waited for too.
          ran = true;
          await this.settle(since, { timerMs: -1, requestMs: PATIENCE.gate.requestMs });
          this.onSends(report?.sends ?? []);
          if (!report) break;
        }
      }
    }
  }

  async #ask(realm: Realm, method: string): Promise<Report | undefined> {
    // Where the tracker could not be installed, a late write would go unseen, and that must not pass for none.
    const untracked: Report = {
      busy: false,
      sends: [],
      blind: method.startsWith('advance') ? ['timers that could not be followed'] : [],
    };
    const report = await this.targets.evaluate<Report>(
      realm,
      `${TRACKER}?.${method} ?? ${JSON.stringify(untracked)}`,
    );
    for (const channel of report?.blind ?? []) this.blind.add(channel);
    return report;
  }
}
