import { fingerprint } from '../base/hash.js';
import { eventsOf, type Tool, type Trace } from './events.js';

/** Every definition in any catalog of a trace, by its hash. */
export function toolsIn({ events }: Trace): Map<string, Tool> {
  return new Map(
    eventsOf(events, 'catalog').flatMap(({ tools }) =>
      tools.map((tool) => [fingerprint(tool), tool] as const),
    ),
  );
}
