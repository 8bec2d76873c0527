import { groupBy } from '../base/group.js';
import { sameJson } from '../base/json.js';
import { DEFAULT_TIMEOUTS } from '../suite/schema/suite.js';
import { REDACTED } from '../trace/secrets.js';
import { ACTING_ADDRESS } from './gates/words.js';
import { survey, type Survey, type SurveyOptions } from './survey.js';

const AT_A_TIME = 3;
/** The first page waits as long as in a run. Later pages wait less, since many of them have no tools. */
const LATER_WAIT_MS = 2500;

const FILE_LINK =
  /\.(?:pdf|zip|gz|png|jpe?g|gif|svg|webp|ico|mp[34]|webm|csv|xlsx?|docx?|xml|json|txt|md|css|js|ics)$/i;

export interface Crawl {
  /** One for each route. The start page comes first. */
  pages: Survey[];
  /** How many links were left when the limit was reached. */
  unvisited: number;
}

/** Visits a site's start page and its same-origin links. Links that are least like the visited ones go first. */
export async function crawl(
  options: Omit<SurveyOptions, 'waitMs'>,
  mostPages: number,
  isEnough: (page: Survey) => boolean = () => false,
): Promise<Crawl> {
  const start = await survey(options.site.url, { ...options, waitMs: DEFAULT_TIMEOUTS.catalog });
  const { origin } = new URL(options.site.url);
  const pages = [start];
  const visited = [routeOf(options.site.url)];
  const known = new Set([...visited, routeOf(start.url)]);
  const queue: string[] = [];
  const follow = ({ links }: Survey): void => {
    for (const link of links) {
      if (!isSafe(link, origin) || known.has(routeOf(link))) continue;
      known.add(routeOf(link));
      queue.push(link);
    }
  };
  follow(start);
  while (queue.length > 0 && visited.length < mostPages && !pages.some(isEnough)) {
    const batch: string[] = [];
    while (queue.length > 0 && batch.length < AT_A_TIME && visited.length < mostPages) {
      const likeness = queue.map((link) => likenessOf(routeOf(link), visited));
      const least = likeness.reduce((a, b) => Math.min(a, b));
      const [next = ''] = queue.splice(likeness.indexOf(least), 1);
      visited.push(routeOf(next));
      batch.push(next);
    }
    const surveys = batch.map((url) => survey(url, { ...options, waitMs: LATER_WAIT_MS }));
    for (const page of await Promise.all(surveys)) {
      // A link may lead, by a redirect, off the site or to a page that has been seen.
      if (new URL(page.url).origin !== origin || pages.some(({ url }) => routeOf(url) === routeOf(page.url)))
        continue;
      known.add(routeOf(page.url));
      pages.push(page);
      follow(page);
    }
  }
  return { pages: groupBy(pages, routeKey).map(([first]) => first), unvisited: queue.length };
}

/** The path and query of an address, with the fragment if that is a client-side route such as `#/cart`. */
export function routeOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return pathname + search + (/^#!?\/./.test(hash) ? hash : '');
}

/**
 * One page for each kind, such as the pages of products that all offer the same tools. It is the middle one, since the
 * ends of a list tend to hold what is about to close, or not yet open.
 */
export function typicalPages(pages: Survey[]): Survey[] {
  const namesOf = ({ tools }: Survey): string[] => tools.map(({ name }) => name).toSorted();
  const firstLike = (page: Survey): number =>
    pages.findIndex(
      (other) =>
        sameJson(namesOf(other), namesOf(page)) && areSiblings(routeOf(other.url), routeOf(page.url)),
    );
  return groupBy(pages, firstLike).flatMap((kind) =>
    kind.length < 3 || kind[0] === pages[0] ? kind : (kind[Math.floor(kind.length / 2)] ?? []),
  );
}

/** Pages with the same tools are one route where they differ only in their query or in numbers. */
function routeKey({ url, tools }: Survey): unknown {
  const path = withoutQuery(routeOf(url)).replace(/(?<=\/)(?:\d+|[\da-f-]{24,})(?=\/|$)/gi, '*');
  return [path, tools.map(({ name }) => name).toSorted()];
}

function withoutQuery(route: string): string {
  return route.replace(/\?[^#]*/g, '');
}

/** How similar a route is to the visited ones. The same path with another query scores highest. */
function likenessOf(route: string, visited: string[]): number {
  const isVariant = visited.some((other) => withoutQuery(other) === withoutQuery(route));
  return visited.filter((other) => areSiblings(other, route)).length + (isVariant ? 3 : 0);
}

/** Whether two routes differ in at most one segment, and not the first, as two products' pages do. */
function areSiblings(a: string, b: string): boolean {
  const [one = [], other = []] = [a, b].map((route) =>
    withoutQuery(route)
      .split(/\/#!?\/|#!?\/|\//)
      .filter(Boolean),
  );
  const differing = one.flatMap((segment, index) => (segment === other[index] ? [] : index));
  return one.length === other.length && differing.length <= 1 && differing[0] !== 0;
}

function isSafe(link: string, origin: string): boolean {
  if (!URL.canParse(link) || link.includes(REDACTED)) return false;
  const url = new URL(link);
  return url.origin === origin && !ACTING_ADDRESS.test(routeOf(link)) && !FILE_LINK.test(url.pathname);
}
