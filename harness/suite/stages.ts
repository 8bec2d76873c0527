import type { Stage } from './contract-schema.js';

/** The parts of a source such as `search.result.rooms.*.id`. */
export function splitSource(source: string): { stage: string; part: string; path: string } {
  const [name = '', part = '', ...rest] = source.split('.');
  return { stage: name, part, path: rest.join('.') };
}

export function hasValidator({ passes, schema }: Stage): boolean {
  return passes !== undefined || schema !== undefined;
}
