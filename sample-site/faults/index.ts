import { StartUpError } from '../server/settings.js';
import type { Parts } from '../server/parts.js';
import type { Fault } from './fault.js';
import { PAGE_FAULTS } from './page-faults.js';
import { withPagePatches } from './page-script.js';
import { SERVER_FAULTS } from './server-faults.js';

/** Every way in which the site can be started broken, by name. */
export const FAULTS = { ...PAGE_FAULTS, ...SERVER_FAULTS };

export type FaultName = keyof typeof FAULTS;

/** The parts of a site that has the named faults. With no name, they are the parts as given. */
export function withFaults(parts: Parts, names: string[]): Parts {
  const faults = [...new Set(names)].map(requireFault);
  const broken = faults.reduce((current, fault) => ({ ...current, ...fault.server?.(current) }), parts);
  const patches = faults.flatMap((fault) => fault.page ?? []);
  return patches.length > 0 ? withPagePatches(broken, patches) : broken;
}

export function describeFaults(): string {
  const width = Math.max(...Object.keys(FAULTS).map((name) => name.length));
  return Object.entries(FAULTS)
    .map(([name, { description }]) => `${name.padEnd(width)}  ${description}`)
    .join('\n');
}

function requireFault(name: string): Fault {
  if (Object.hasOwn(FAULTS, name)) return FAULTS[name as FaultName];
  throw new StartUpError(
    `SITE_FAULTS names an unknown fault, "${name}". The faults are:\n\n${describeFaults()}`,
  );
}
