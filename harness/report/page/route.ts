import { useEffect, useState } from 'preact/hooks';

/** What the page shows. It is all in the address, so that any view can be linked to. */
export type Route = Partial<
  Record<'release' | 'record' | 'q' | 'verdict' | 'layer' | 'agent' | 'tag', string | undefined>
>;

export function addressOf(route: Route): string {
  const given = Object.entries(route).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#?${new URLSearchParams(given).toString()}`;
}

/** Changes the route without adding to the browser's history. Filters use it. */
export function replaceRoute(route: Route): void {
  history.replaceState(null, '', addressOf(route));
  dispatchEvent(new Event('hashchange'));
}

function current(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const follow = (): void => setRoute(current());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
