import { useEffect, useState } from 'preact/hooks';

/**
 * What the page shows. It is all in the address, so that any view can be linked to and survives a reload. `at` is the
 * link that was last followed, and `more-LIST` is how many items a list shows.
 */
export type Route = Partial<
  Record<'release' | 'record' | Filter | 'at' | `more-${string}`, string | undefined>
>;

export type Filter = 'q' | 'verdict' | 'layer' | 'agent' | 'tag';

export function addressOf(route: Route): string {
  const given = Object.entries(route).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#?${new URLSearchParams(given).toString()}`;
}

/** Changes the route without adding to the browser's history. Filters use it. */
export function replaceRoute(route: Route): void {
  history.replaceState(null, '', addressOf(route));
  dispatchEvent(new Event('hashchange'));
}

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The place in the old list means nothing in the new one. */
export function setFilter(
  { release, q, verdict, layer, agent, tag }: Route,
  key: Filter | 'release',
  value: string,
): void {
  replaceRoute({ release, q, verdict, layer, agent, tag, [key]: value });
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
