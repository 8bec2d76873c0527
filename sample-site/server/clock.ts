export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Taiwan has no daylight saving time, so one offset is always right. */
const TAIPEI_OFFSET = 8 * HOUR;

export interface Clock {
  now(): number;
  advance(milliseconds: number): void;
}

/** A clock that runs at the real pace from `start`, and can be put forward. */
export function createClock(start?: number): Clock {
  let offset = start === undefined ? 0 : start - Date.now();
  return {
    now: () => Date.now() + offset,
    advance(milliseconds) {
      offset += milliseconds;
    },
  };
}

export function startOfTaipeiDay(instant: number): number {
  return Math.floor((instant + TAIPEI_OFFSET) / DAY) * DAY - TAIPEI_OFFSET;
}

/** ISO 8601 at Taipei's offset, so an agent reads the same hour in a result as a person does on the page. */
export function taipeiTime(instant: number): string {
  return new Date(instant + TAIPEI_OFFSET).toISOString().replace(/\.\d+Z$/, '+08:00');
}
