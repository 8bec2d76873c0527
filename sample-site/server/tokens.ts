import { randomBytes, timingSafeEqual } from 'node:crypto';

export function createToken(): string {
  return randomBytes(24).toString('base64url');
}

export function isSameToken(given: string, expected: string): boolean {
  const a = Buffer.from(given);
  const b = Buffer.from(expected);
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Entries of one map all live equally long, so the expired ones come first. */
export function dropExpired(entries: Map<string, { expiresAt: number }>, now: number): void {
  for (const [token, entry] of entries) {
    if (entry.expiresAt > now) return;
    entries.delete(token);
  }
}
