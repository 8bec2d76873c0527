export const EXIT = { ok: 0, failed: 1, badInput: 2, environment: 3, interrupted: 130 } as const;

export const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** For a command that stores no run. `process.exit` removes the browser and its folders, and a signal would not. */
export function exitOnInterrupt(): void {
  for (const name of INTERRUPTS) process.once(name, () => process.exit(EXIT.interrupted));
}
