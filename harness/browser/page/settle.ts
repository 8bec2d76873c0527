import { pageGlobal } from '../in-page/sources.js';
import { TRACKER_KEY, type TrackerReport, type TimerSend } from '../in-page/tracker.js';
import { WORKERS_KEY, type RequestedWorker } from '../in-page/workers.js';
import type { Catalog } from '../tools/catalog.js';
import type { PendingWork, Work } from './pending-work.js';
import type { Realm, Targets } from './targets.js';

/** How long to wait, at most, for the work that an action started. */
interface SettleLimit {
  /** Timers with a longer delay, such as a toast's, are not waited for. */
  timerMs: number;
  /** Slower requests, such as long polls, are abandoned. */
  requestMs: number;
}

export const SETTLE_LIMITS = {
  load: { timerMs: 100, requestMs: 1000 },
  action: { timerMs: 300, requestMs: 3000 },
  gate: { timerMs: 1000, requestMs: 5000 },
  /** A survey doesn't know which tools to expect, and some are registered late. */
  survey: { timerMs: 2000, requestMs: 3000 },
  /** The server's state is read once a debounced save has gone out. */
  state: { timerMs: 2000, requestMs: 3000 },
  /** A call that has not answered may be sleeping, not waiting for a person. */
  pendingCall: { timerMs: 3000, requestMs: 5000 },
} satisfies Record<string, SettleLimit>;

const SLOW_MS = 700;
/** A write up to a minute late is caught, with a little to spare for the requests in between. */
const FLUSH_HORIZON_MS = 62_000;
/** Timers in one realm can set off timers in another. */
const FLUSH_PASSES = 3;

export const TRACKER = pageGlobal(TRACKER_KEY);
const WORKERS = pageGlobal(WORKERS_KEY);

/** Waits until a context has finished reacting to an action, and runs its timers ahead when the attempt ends. */
export class Settler {
  /** Channels that the page has used and the proxy can't see, such as WebRTC. */
  readonly blindChannels = new Set<string>();
  /** Called during a long wait, to observe things such as a toast that may be gone by its end. */
  whenSlow: (() => Promise<void>) | undefined;

  constructor(
    readonly targets: Targets,
    readonly pendingWork: PendingWork,
    readonly catalog: Catalog,
    readonly onSends: (sends: TimerSend[]) => void,
  ) {}

  /** Returns the labels of abandoned requests. The wait ends early once `canStop` is true. */
  async settle(
    since: number,
    { timerMs, requestMs }: SettleLimit,
    canStop = (): boolean => false,
  ): Promise<string[]> {
    const { targets, pendingWork, catalog } = this;
    const start = Date.now();
    const limit = start + targets.deadline.shorten(2 * requestMs);
    const timerLimit = start + 2 * timerMs + 500;
    const version = (): number => catalog.version + targets.realms().length;
    const isDone = (): boolean => targets.dialogs.held !== undefined || canStop();
    // At a gate, suspected long polls are awaited too, since polls and writes may share one URL.
    const awaited = (work: Work): boolean =>
      (work.loopSince ?? Infinity) >= since &&
      (!work.isLongPoll || requestMs >= SETTLE_LIMITS.gate.requestMs);
    const sends: TimerSend[] = [];
    const abandoned: string[] = [];
    for (let quietRounds = 0; Date.now() < limit && !isDone();) {
      const [versionBefore, known] = [version(), new Set(pendingWork.recent())];
      const open = pendingWork.underWay(since).filter(awaited);
      const left = (): Work[] => pendingWork.underWay(since).filter((work) => open.includes(work));
      const idle = (): boolean => isDone() || (left().length === 0 && !targets.attaching);
      if (!(await this.#waitUntil(idle, Math.min(requestMs, limit - Date.now())))) {
        abandoned.push(...pendingWork.giveUp(left()));
        targets.workers.giveUp();
      }

      const realms = targets.realms();
      const longestTimerMs = Date.now() < timerLimit || open.length > 0 ? timerMs : -1;
      const method = `quiet(${since}, ${longestTimerMs}, ${Math.max(timerLimit - Date.now(), 250)})`;
      const reports = await Promise.all(realms.map((realm) => this.#ask(realm, method)));
      const newSends = reports.flatMap((report) => report?.sends ?? []);
      sends.push(...newSends);
      pendingWork.markLoops(newSends);
      const begun = pendingWork.recent().some((work) => !known.has(work) && awaited(work));
      const quiet =
        !begun &&
        version() === versionBefore &&
        !targets.attaching &&
        !reports.some((report) => report?.busy);
      quietRounds = quiet ? quietRounds + 1 : 0;
      // A message between two realms may be on its way while both are quiet.
      if (quietRounds >= Math.min(realms.length, 3)) break;
    }
    this.onSends(sends);
    return abandoned;
  }

  /** Asks every realm what its timers have sent, so that each write which has arrived is known as theirs. */
  async collectSends(): Promise<void> {
    const reports = await Promise.all(
      this.targets.realms().map((realm) => this.#ask(realm, 'report(false)')),
    );
    const sends = reports.flatMap((report) => report?.sends ?? []);
    this.pendingWork.markLoops(sends);
    this.onSends(sends);
  }

  /** Whether any timer is running that could act within the next minute. */
  async hasTimers(): Promise<boolean> {
    const ask = (realm: Realm): Promise<boolean | undefined> =>
      this.targets.evaluate(realm, `${TRACKER}?.hasTimers(${FLUSH_HORIZON_MS})`);
    return (await Promise.all(this.targets.realms().map(ask))).includes(true);
  }

  /** Runs the next minute's timers at once. The page is unusable afterwards. */
  async flush(): Promise<void> {
    for (let pass = 0, ran = true; ran && pass < FLUSH_PASSES; pass++) {
      ran = false;
      for (const realm of this.targets.realms()) {
        for (;;) {
          const since = Date.now();
          // Without a tracker a late write would go unseen, which must not count as no write.
          const report = await this.#ask(realm, `advance(${FLUSH_HORIZON_MS})`, [
            'timers that could not be followed',
          ]);
          if (report?.busy === false) break;
          // No report means that a timer unloaded the realm. What follows is waited for too.
          ran = true;
          await this.settle(since, { timerMs: -1, requestMs: SETTLE_LIMITS.gate.requestMs });
          this.onSends(report?.sends ?? []);
          if (!report) break;
        }
      }
    }
  }

  async #waitUntil(idle: () => boolean, limitMs: number): Promise<boolean> {
    if (await this.targets.until(idle, Math.min(limitMs, SLOW_MS))) return true;
    await this.whenSlow?.();
    return this.targets.until(idle, limitMs - SLOW_MS);
  }

  /** Calls a method of a realm's tracker. `blind` is reported if the realm has none. */
  async #ask(realm: Realm, method: string, blindChannels: string[] = []): Promise<TrackerReport | undefined> {
    const untracked: TrackerReport = { busy: false, sends: [], blind: blindChannels };
    const [report, requested] =
      (await this.targets.evaluate<[TrackerReport, RequestedWorker[]]>(
        realm,
        `(async () => [await (${TRACKER}?.${method} ?? ${JSON.stringify(untracked)}), ${WORKERS}?.splice(0) ?? []])()`,
      )) ?? [];
    this.targets.workers.expect(requested ?? []);
    for (const channel of report?.blind ?? []) this.blindChannels.add(channel);
    return report;
  }
}
