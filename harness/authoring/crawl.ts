import { DEFAULT_TIMEOUTS } from '../suite/schema.js';
import { REDACTED } from '../trace/secrets.js';
import { survey, type Survey, type SurveyOptions } from './survey.js';

const AT_A_TIME = 3;
/** The first page gets as long as in a run, and a site's pages with no tool are many. */
const LATER_WAIT_MS = 2500;

/** Links that act when they are opened, as some sites' do, and links to files. */
const ACTS =
  /(?:^|[^a-z])(?:(?:log|sign)[_-]?(?:out|off)|unsubscribe|delete|destroy|remove|revoke|deactivate|cancel|approve|add[_-]?to[_-]?cart)(?![a-z])/i;
const FILE =
  /\.(?:pdf|zip|gz|png|jpe?g|gif|svg|webp|ico|mp[34]|webm|csv|xlsx?|docx?|xml|json|txt|md|css|js|ics)$/i;

export interface Crawl {
  /** The start page comes first. */
  pages: Survey[];
  /** How many links were left when the limit was reached. */
  unvisited: number;
}

/** Visits a site's start page and its same-origin links, those of a new kind first. */
export async function crawl(options: Omit<SurveyOptions, 'waitMs'>, mostPages: number): Promise<Crawl> {
  const start = await survey(options.site.url, { ...options, waitMs: DEFAULT_TIMEOUTS.catalog });
  const { origin } = new URL(options.site.url);
  const pages = [start];
  const asked = [routeOf(options.site.url)];
  const known = new Set([...asked, routeOf(start.url)]);
  const queue: string[] = [];
  const follow = ({ links }: Survey): void => {
    for (const link of links) {
      if (!isSafe(link, origin) || known.has(routeOf(link))) continue;
      known.add(routeOf(link));
      queue.push(link);
    }
  };
  follow(start);
  while (queue.length > 0 && asked.length < mostPages) {
    const batch: string[] = [];
    while (queue.length > 0 && batch.length < AT_A_TIME && asked.length < mostPages) {
      const likeness = queue.map((link) => asked.filter((route) => areSiblings(route, routeOf(link))).length);
      const [next = ''] = queue.splice(likeness.indexOf(Math.min(...likeness)), 1);
      asked.push(routeOf(next));
      batch.push(next);
    }
    for (const page of await Promise.all(
      batch.map((url) => survey(url, { ...options, waitMs: LATER_WAIT_MS })),
    )) {
      // A link may lead, by a redirect, off the site or to a page that has been seen.
      if (new URL(page.url).origin !== origin || pages.some(({ url }) => routeOf(url) === routeOf(page.url)))
        continue;
      known.add(routeOf(page.url));
      pages.push(page);
      follow(page);
    }
  }
  return { pages, unvisited: queue.length };
}

/** An address from its path on. A fragment counts only where it is a route of the page's own. */
export function routeOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return pathname + search + (/^#!?\/./.test(hash) ? hash : '');
}

/** Such as two products' pages, or one page under two queries. */
export function areSiblings(a: string, b: string): boolean {
  const [one = [], other = []] = [a, b].map((route) =>
    route
      .replace(/\?[^#]*/, '')
      .split(/\/#!?\/|#!?\/|\//)
      .filter(Boolean),
  );
  const differing = one.flatMap((segment, index) => (segment === other[index] ? [] : index));
  return one.length === other.length && differing.length <= 1 && differing[0] !== 0;
}

function isSafe(link: string, origin: string): boolean {
  if (!URL.canParse(link) || link.includes(REDACTED)) return false;
  const url = new URL(link);
  return url.origin === origin && !ACTS.test(routeOf(link)) && !FILE.test(url.pathname);
}
