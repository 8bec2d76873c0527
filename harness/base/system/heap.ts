import { setFlagsFromString } from 'node:v8';

/**
 * By default V8 lets garbage grow to several times what is in use, which for a large result is hundreds of megabytes.
 * Collecting sooner costs time, so call this only before such work.
 */
export function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=10');
}
